/// Absolute Difference
/// How far apart two pictures are, in each channel.
/// @keeps-first opaque
/// @keeps gray
Pixel absolute_difference(Pixel image, Pixel other)
{
  return rgba(fabs(minus(image.r, other.r)), fabs(minus(image.g, other.g)),
              fabs(minus(image.b, other.b)), image.a);
}
