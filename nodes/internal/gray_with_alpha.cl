/// Gray With Alpha
/// A multiple of a gray picture, with the alpha of the image that it was made from.
/// @param scale 1
/// @keeps-first opaque
/// @makes gray
Pixel gray_with_alpha(Pixel image, Pixel gray, float scale)
{
  float value = gray.r * scale;
  return rgba(value, value, value, image.a);
}
