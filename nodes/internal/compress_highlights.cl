/// Compress Highlights
/// Fits the linear light of HDR video into 0 to 1. Light up to half of reference white is kept, and
/// the rest follows Reinhard's curve. The channels are scaled together, which keeps the hue.
/// @keeps opaque gray
Pixel compress_highlights(Pixel image)
{
  float r = fmax(image.r, 0.0f), g = fmax(image.g, 0.0f), b = fmax(image.b, 0.0f);
  float peak = fmax(fmax(r, g), fmax(b, 0.5f));
  float scale = (1.0f - 0.25f / peak) / peak;
  return rgba(r * scale, g * scale, b * scale, image.a);
}
