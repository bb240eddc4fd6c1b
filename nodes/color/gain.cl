/// Gain
/// Multiplies red, green and blue by one amount.
/// @param amount 1 range(-65504, 65504) slider(0, 4) "1 is unchanged"
/// @example amount=1.4
/// @keywords multiply, brighten, darken
/// @affine
/// @keeps opaque gray
Pixel gain(Pixel image, float amount)
{
  return rgba(image.r * amount, image.g * amount, image.b * amount, image.a);
}
