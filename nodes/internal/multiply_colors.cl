/// Multiply Colors
/// Multiplies red, green and blue by another picture's, and keeps alpha.
/// @keeps-first opaque
/// @keeps gray
Pixel multiply_colors(Pixel image, Pixel other)
{
  return rgba(image.r * other.r, image.g * other.g, image.b * other.b, image.a);
}
