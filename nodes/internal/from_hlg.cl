/// From HLG
/// Turns the HDR signal of ITU-R BT.2100 HLG into the light of a 1000 cd/m² display, where
/// 203 cd/m² is 1.
/// @keeps opaque gray

float scene_light(float signal)
{
  if (signal <= 0.5f)
    return signal * fabs(signal) / 3.0f;
  return (exp((signal - 0.55991073f) / 0.17883277f) + 0.28466892f) / 12.0f;
}

Pixel from_hlg(Pixel image)
{
  float r = scene_light(image.r), g = scene_light(image.g), b = scene_light(image.b);
  float scale = power(0.2627f * r + 0.678f * g + 0.0593f * b, 0.2f) * (1000.0f / 203.0f);
  return rgba(r * scale, g * scale, b * scale, image.a);
}
