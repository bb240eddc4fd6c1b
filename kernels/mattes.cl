// Masks and fades, for the nodes that key, wipe and draw.

// How much of a picture a mask shows: all where it is white, none where black or transparent.
INLINE float mask_cover(Pixel mask)
{
  return saturate(luma(mask) * mask.a);
}

// 0 until `excess` passes 0, then rising to 1 over `softness`, which may be 0.
INLINE float soft_rise(float excess, float softness)
{
  return saturate(excess * (1.0f / fast_fmax(softness, 1e-12f)));
}

// Like mix_pixels(), but each color counts by its alpha, so that hidden color does not show.
INLINE Pixel cross_fade(Pixel from, Pixel to, float t)
{
  const float alpha = from.a * (1.0f - t) + to.a * t;
  const float share = from.a == to.a || alpha <= 0.0f ? t : to.a * t / alpha;
  const Pixel mixed = mix_pixels(from, to, share);
  return rgba(mixed.r, mixed.g, mixed.b, from.a == to.a ? from.a : alpha);
}
