/// Color Distance
/// How far apart two pictures are in each of red, green and blue.
/// @keeps gray
/// @keeps-first opaque
Pixel color_distance(Pixel image, Pixel other)
{
  return rgba(fabs(image.r - other.r), fabs(image.g - other.g), fabs(image.b - other.b), image.a);
}
