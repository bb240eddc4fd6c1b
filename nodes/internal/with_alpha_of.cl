/// With Alpha Of
/// Gives a filtered picture the alpha of its original again.
/// @skips opaque
/// @keeps gray
Pixel with_alpha_of(Pixel image, Pixel original)
{
  return rgba(image.r, image.g, image.b, original.a);
}
