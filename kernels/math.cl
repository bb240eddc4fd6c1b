// Math that both shapes build from their own power().

INLINE float fast_pow(float x, float y)
{
  if (y == 2.0f)
    return x * x;
  const float magnitude = x != 0.0f  ? power(fabs(x), y)
                          : y > 0.0f ? 0.0f
                          : y < 0.0f ? INFINITY
                                     : 1.0f;
  const float sign = floor(y) != y ? NAN : floor(0.5f * y) != 0.5f * y ? -1.0f : 1.0f;
  return x < 0.0f ? sign * magnitude : magnitude;
}

INLINE float fast_powr(float x, float y)
{
  return fast_pow(x, y);
}

INLINE float fast_hypot(float x, float y)
{
  return sqrt(x * x + y * y);
}
