/// To sRGB
/// Puts the sRGB curve back on linear light.
/// @keywords encode, delinearize
/// @keeps opaque gray
Pixel to_srgb(Pixel image)
{
  return rgba(linear_to_srgb(image.r), linear_to_srgb(image.g), linear_to_srgb(image.b), image.a);
}
