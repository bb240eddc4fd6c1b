/// Posterize
/// Rounds each channel to the nearest of a few evenly spaced tones from 0 to 1.
/// @param levels 4 integer range(2, 256) slider(2, 16) "How many tones each channel keeps"
/// @let steps = levels - 1
/// @example levels=3
/// @keywords quantize, banding, bit depth, cartoon
/// @keeps opaque gray
Pixel posterize(Pixel image, float steps)
{
  return rounded_to_steps(image, steps, 0.5f);
}
