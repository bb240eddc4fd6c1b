/// Absolute Difference
/// How far apart two pictures are, in each channel.
/// @keeps-first opaque
/// @keeps gray
Pixel absolute_difference(Pixel image, Pixel other)
{
  return rgba(fabs(image.r - other.r), fabs(image.g - other.g), fabs(image.b - other.b), image.a);
}
