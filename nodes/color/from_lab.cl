/// From Lab
/// Converts CIE L*a*b* with a D65 white to sRGB. Red holds L / 100, green (a + 128) / 255 and blue
/// (b + 128) / 255. A color that sRGB lacks comes out below 0 or above 1.
/// @keywords CIELAB, lightness, perceptual, color space, convert
/// @keeps opaque

float expand(float f)
{
  return f > 6.0f / 29.0f ? f * f * f : (f - 4.0f / 29.0f) * (108.0f / 841.0f);
}

Pixel from_lab(Pixel image)
{
  float y = (image.r + 0.16f) * (1.0f / 1.16f);
  float x = y + (image.g - 128.0f / 255.0f) * (255.0f / 500.0f);
  float z = y - (image.b - 128.0f / 255.0f) * (255.0f / 200.0f);
  Pixel light =
      xyz_to_linear_rgb(rgba(expand(x) * D65_WHITE_X, expand(y), expand(z) * D65_WHITE_Z, image.a));
  return rgba(linear_to_srgb(light.r), linear_to_srgb(light.g), linear_to_srgb(light.b), image.a);
}
