/// White Balance
/// Takes out a color cast by scaling red, green and blue in linear light. Describe the light that
/// the picture was taken in, or pick a color in it that should be gray.
/// @param temperature 6500 range(2500, 15000) slider(3000, 12000) unit(K)
///   "The light's color temperature. Higher makes the picture warmer"
/// @param tint 0 range(-2, 2) slider(-1, 1) "Stops of green to take out. Below 0 adds green"
/// @param neutral [1, 1, 1] range(0, 1000) slider(0, 1) "A color that is to become gray"
/// @table gains 3
/// @example temperature=9000
/// @keywords color temperature, kelvin, warm, cool, cast, gray card
/// @keeps opaque

// Keeps the gains finite for a color that lacks a channel.
#define LEAST_LIGHT 0.0001f

// In linear sRGB, at any brightness, from Krystek's fit (1985) of the Planckian locus.
Pixel black_body(float kelvin)
{
  float u = (0.860117757f + (1.54118254e-4f + 1.28641212e-7f * kelvin) * kelvin) /
            (1.0f + (8.42420235e-4f + 7.08145163e-7f * kelvin) * kelvin);
  float v = (0.317398726f + (4.22806245e-5f + 4.20481691e-8f * kelvin) * kelvin) /
            (1.0f + (-2.89741816e-5f + 1.61456053e-7f * kelvin) * kelvin);
  return xyz_to_linear_rgb(rgba(3.0f * u, 2.0f * v, 4.0f - u - 10.0f * v, 1.0f));
}

// The light's color becomes the gray of the same luminance.
float gains_entry(int i, float temperature, float tint, Color neutral)
{
  Pixel lamp = black_body(temperature), day = black_body(6500.0f);
  Pixel light = rgba(lamp.r / day.r * fmax(srgb_to_linear(neutral.r), LEAST_LIGHT),
                     lamp.g / day.g * fmax(srgb_to_linear(neutral.g), LEAST_LIGHT) * exp2(tint),
                     lamp.b / day.b * fmax(srgb_to_linear(neutral.b), LEAST_LIGHT), 1.0f);
  return luma(light) / (i == 0 ? light.r : i == 1 ? light.g : light.b);
}

Pixel white_balance(Pixel image, Table gains)
{
  return rgba(linear_to_srgb(srgb_to_linear(image.r) * entry(gains, 0)),
              linear_to_srgb(srgb_to_linear(image.g) * entry(gains, 1)),
              linear_to_srgb(srgb_to_linear(image.b) * entry(gains, 2)), image.a);
}
