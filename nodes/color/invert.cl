/// Invert
/// Makes a negative: each channel becomes 1 minus itself.
/// @keywords negative, negate
/// @affine
/// @keeps opaque gray
Pixel invert(Pixel image)
{
  return rgba(1.0f - image.r, 1.0f - image.g, 1.0f - image.b, image.a);
}
