/// Outshine
/// The brighter, in each channel, of a picture and a faded earlier one.
/// @param keep 0.9
/// @keeps-first opaque
Pixel outshine(Pixel image, Pixel before, float keep)
{
  return rgba(fmax(before.r * keep, image.r), fmax(before.g * keep, image.g),
              fmax(before.b * keep, image.b), image.a);
}
