/// Exposure
/// Lets in more or less light, as a camera would.
/// @param stops 0 range(-32, 32) slider(-4, 4) unit(stops) "Each stop doubles the light"
/// @let factor = pow(2, stops)
/// @example stops=1
/// @keywords brighten, darken, ev
/// @keeps opaque gray
Pixel exposure(Pixel image, float factor)
{
  return rgba(linear_to_srgb(srgb_to_linear(image.r) * factor),
              linear_to_srgb(srgb_to_linear(image.g) * factor),
              linear_to_srgb(srgb_to_linear(image.b) * factor), image.a);
}
