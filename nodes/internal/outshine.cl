/// Outshine
/// The brighter, in each channel, of a picture and a faded earlier one, unless that is not finite.
/// @param keep 0.9
/// @keeps-first opaque
Pixel outshine(Pixel image, Pixel before, float keep)
{
  before = is_finite(before.r + before.g + before.b) ? before : image;
  return rgba(fmax(before.r * keep, image.r), fmax(before.g * keep, image.g),
              fmax(before.b * keep, image.b), image.a);
}
