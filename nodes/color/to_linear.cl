/// To Linear Light
/// Takes off the sRGB curve, so that values add and blur as light does.
/// @keywords linearize, degamma, decode
/// @keeps opaque gray
Pixel to_linear(Pixel image)
{
  return rgba(srgb_to_linear(image.r), srgb_to_linear(image.g), srgb_to_linear(image.b), image.a);
}
