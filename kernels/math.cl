// Math that both shapes build from their own power().

INLINE float fast_pow(float x, float y)
{
  if (IS_SQUARE(y))
    return x * x;
  // These depend on y alone, so they are usually worked out once and not for each pixel.
  const float at_zero = y > 0.0f ? 0.0f : y < 0.0f ? INFINITY : 1.0f;
  const float sign = floor(y) != y ? NAN : floor(0.5f * y) != 0.5f * y ? -1.0f : 1.0f;
  const float magnitude = power(fabs(x), y);
  return x == 0.0f ? at_zero : magnitude * (x < 0.0f ? sign : 1.0f);
}

INLINE float fast_powr(float x, float y)
{
  return fast_pow(x, y);
}

INLINE float fast_hypot(float x, float y)
{
  return sqrt(x * x + y * y);
}
