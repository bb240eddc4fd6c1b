/// To HLG
/// Turns the light of a 1000 cd/m² display, where 203 cd/m² is 1, into the HDR signal of
/// ITU-R BT.2100 HLG.
/// @keeps opaque gray

float signal(float light)
{
  if (light <= 1.0f / 12.0f)
    return copysign(sqrt(3.0f * fabs(light)), light);
  return 0.17883277f * log(12.0f * light - 0.28466892f) + 0.55991073f;
}

Pixel to_hlg(Pixel image)
{
  float luminance = (0.2627f * image.r + 0.678f * image.g + 0.0593f * image.b) * (203.0f / 1000.0f);
  float scale = power(luminance, -1.0f / 6.0f) * (203.0f / 1000.0f);
  return rgba(signal(image.r * scale), signal(image.g * scale), signal(image.b * scale), image.a);
}
