// Math that is the same for both shapes, given their own power().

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

// a - b, and exactly 0 if they are equal. A GPU's compiler may merge the subtraction with a
// multiplication that made `a`, and skip its rounding; that would leave a rest of about 1e-8.
INLINE float minus(float a, float b)
{
  return a == b ? 0.0f : a - b;
}
