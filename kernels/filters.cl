// The weights of blurs and resizes. They fill tables once, so their speed hardly matters.

INLINE float gaussian_weight(int offset, float sigma, int radius)
{
  float falloff = -0.5f / fmax(sigma * sigma, 1e-6f);
  float total = 0.0f;
  ROLLED
  for (int i = -radius; i <= radius; i++)
    total += exp(falloff * (float)(i * i));
  return exp(falloff * (float)(offset * offset)) / total;
}

// The first source pixel that counts toward pixel i when `before` pixels become `after`.
// Whole numbers keep this exact at any size. No lobes means the nearest pixel.
INLINE int resample_first(int i, int before, int after, int lobes)
{
  long start = (2L * i + 1) * before;
  if (lobes > 0)
    start += after - 2L * lobes * max(before, after);
  return (int)((start < 0 ? start - 2L * after + 1 : start) / (2L * after));
}

// Before normalizing: a tent, Catmull-Rom or Lanczos, for one, two or three lobes.
INLINE float resample_weight(int i, int tap, int before, int after, int lobes)
{
  if (lobes == 0)
    return 1.0f;
  long source = resample_first(i, before, after, lobes) + tap;
  float t = fabs((float)((2 * source + 1) * after - (2L * i + 1) * before)) /
            (2.0f * (float)max(before, after));
  if (t >= (float)lobes)
    return 0.0f;
  if (lobes == 1)
    return 1.0f - t;
  if (lobes == 2)
    return t < 1.0f ? (1.5f * t - 2.5f) * t * t + 1.0f : ((-0.5f * t + 2.5f) * t - 4.0f) * t + 2.0f;
  return t == 0.0f ? 1.0f : 3.0f * sinpi(t) * sinpi(t / 3.0f) / (M_PI_F * M_PI_F * t * t);
}

// What makes the weights of pixel i add up to 1.
INLINE float resample_scale(int i, int taps, int before, int after, int lobes)
{
  float total = 0.0f;
  ROLLED
  for (int tap = 0; tap < taps; tap++)
    total += resample_weight(i, tap, before, after, lobes);
  return 1.0f / total;
}
