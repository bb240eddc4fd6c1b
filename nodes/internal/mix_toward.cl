/// Mix Toward
/// Moves a running value part of the way to a new one. One that is not finite starts afresh.
/// @param share 0.5
/// @keeps-first opaque
Pixel mix_toward(Pixel image, Pixel running, float share)
{
  // Each color counts by its alpha. A CPU is much faster without a branch, or a choice of Pixels.
  float kept = running.a * (1.0f - share), added = image.a * share, alpha = kept + added;
  float inverse = 1.0f / alpha, scale = alpha > 0.0f ? inverse : 0.0f;
  Pixel mixed =
      add_weighted(add_weighted(transparent(), running, kept * scale), image, added * scale);
  bool sound = is_finite(running.r + running.g + running.b + running.a);
  return rgba(sound ? mixed.r : image.r, sound ? mixed.g : image.g, sound ? mixed.b : image.b,
              sound ? alpha : image.a);
}
