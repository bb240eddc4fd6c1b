/// Saturation
/// Moves colors toward or away from their gray.
/// @param amount 1 range(0, 10) slider(0, 2) "0 is gray, 1 is unchanged"
/// @example amount=1.6
/// @keywords vivid, desaturate, colorfulness
/// @affine
/// @keeps opaque gray
Pixel saturation(Pixel image, float amount)
{
  float y = luma(image);
  return rgba(lerp(y, image.r, amount), lerp(y, image.g, amount), lerp(y, image.b, amount),
              image.a);
}
