/// To Lab
/// Converts sRGB to CIE L*a*b* with a D65 white, where distances follow what the eye sees. Red
/// holds L / 100, green (a + 128) / 255 and blue (b + 128) / 255.
/// @keywords CIELAB, lightness, perceptual, color space, convert
/// @keeps opaque

float compress(float t)
{
  float root = cbrt(t);
  return t > 216.0f / 24389.0f ? root : t * (841.0f / 108.0f) + 4.0f / 29.0f;
}

Pixel to_lab(Pixel image)
{
  Pixel xyz = linear_rgb_to_xyz(
      rgba(srgb_to_linear(image.r), srgb_to_linear(image.g), srgb_to_linear(image.b), image.a));
  float x = compress(xyz.r * (1.0f / D65_WHITE_X)), y = compress(xyz.g);
  float z = compress(xyz.b * (1.0f / D65_WHITE_Z));
  return rgba(1.16f * y - 0.16f, (x - y) * (500.0f / 255.0f) + 128.0f / 255.0f,
              (y - z) * (200.0f / 255.0f) + 128.0f / 255.0f, image.a);
}
