/// Gamma
/// Lightens or darkens the middle tones, leaving black and white where they are.
/// @param gamma 1 range(0.01, 100) slider(0.2, 4) "Above 1 lightens, below 1 darkens"
/// @let exponent = 1 / gamma
/// @example gamma=1.8
/// @keywords power, midtones
/// @keeps opaque gray
Pixel gamma(Pixel image, float exponent)
{
  return rgba(power(image.r, exponent), power(image.g, exponent), power(image.b, exponent),
              image.a);
}
