/// Light Above
/// The part of each channel that is above a level, over black.
/// @param level 0.7
/// @keeps gray
/// @makes opaque
Pixel light_above(Pixel image, float level)
{
  return rgba(fmax(image.r - level, 0.0f) * image.a, fmax(image.g - level, 0.0f) * image.a,
              fmax(image.b - level, 0.0f) * image.a, 1.0f);
}
