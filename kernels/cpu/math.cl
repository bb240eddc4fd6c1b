// Math that vectorizes. A CPU driver's own pow() or sin() is a call for each pixel, and many times
// slower. A node's call of NAME() becomes fast_NAME() wherever one is defined here.
// The polynomials are minimax fits, good to two millionths. They are summed in pairs, because one
// long chain of dependent steps would leave most of the processor waiting.

// One instruction each. A NaN in the first place is passed over; one in the second is not.
INLINE float fast_fmax(float a, float b)
{
  return a > b ? a : b;
}

INLINE float fast_fmin(float a, float b)
{
  return a < b ? a : b;
}

// Splits x > 0 into a power of two and a factor near 1, and fits the logarithm of that.
INLINE float log2_of_positive(float x)
{
  const int exponent = (as_int(x) - 0x3f3504f3) >> 23;
  const float t = as_float(as_int(x) - (exponent << 23)) - 1.0f;
  const float s = t * t;
  const float low = (0.480626713f * t - 0.721363581f) * s + (1.44269645f * t + (float)exponent);
  const float high = (0.171626603f * t - 0.269323886f) * s + (0.29570023f * t - 0.359371329f);
  return high * (s * s) + low;
}

// For x from -125 to 127: the whole part goes straight into the float's exponent.
INLINE float exp2_in_range(float x)
{
  const float shifted = x + 0x1.8p23f;
  const float t = x - (shifted - 0x1.8p23f);
  const float s = t * t;
  const float high = (0.00132647234f * t + 0.00967151833f) * s + (0.055507338f * t + 0.24022242f);
  const float p = high * s + (0.693146978f * t + 1.0f);
  return as_float(as_uint(p) + (as_uint(shifted) << 23));
}

// Within 4% of x to the power -1/n, as a float's bits are nearly its logarithm.
INLINE float rough_inverse_root(float x, float n, float bias)
{
  return as_float((int)(bias - (float)as_int(x) * (1.0f / n)));
}

// The powers 2.4 and 1 / 2.4 of the sRGB curve, for x > 0, at half the cost of power(): a rough
// root, and a correction for how far it is off.
INLINE float srgb_power(float x)
{
  const float y = rough_inverse_root(x, 5.0f, 1277900416.0f), xy = x * y, yy = y * y;
  const float t = xy * yy * yy - 1.0f, s = t * t;
  const float high = 0.389303869f * s + (0.479840406f - 0.426748835f * t);
  return xy * xy * xy * (high * s + (1.00000024f - 0.599933905f * t));
}

INLINE float srgb_root(float x)
{
  const float root = sqrt(x), fourth = sqrt(root);
  const float y = rough_inverse_root(fourth, 3.0f, 1419900544.0f);
  const float t = (fourth * y) * (y * y) - 1.0f;
  return root * y *
         ((0.223794153f - 0.174594067f * t) * (t * t) + (0.999997867f - 0.333328221f * t));
}

// x to the power y, or 0 unless x > 0.
INLINE float power(float x, float y)
{
  const float exponent = fast_fmin(fast_fmax(y * log2_of_positive(x), -125.0f), 127.0f);
  return x > 0.0f ? exp2_in_range(exponent) : 0.0f;
}

INLINE float fast_exp2(float x)
{
  const float value = exp2_in_range(x);
  return x < -125.0f ? 0.0f : x <= 127.0f ? value : x + INFINITY;
}

INLINE float fast_exp(float x)
{
  return fast_exp2(x * M_LOG2E_F);
}

INLINE float fast_exp10(float x)
{
  return fast_exp2(x * 3.32192809f);
}

INLINE float fast_log2(float x)
{
  const float value = log2_of_positive(x);
  return x > 0.0f ? (x < INFINITY ? value : x) : x == 0.0f ? -INFINITY : NAN;
}

INLINE float fast_log(float x)
{
  return fast_log2(x) * M_LN2_F;
}

INLINE float fast_log10(float x)
{
  return fast_log2(x) * 0.301029996f;
}

INLINE float fast_cbrt(float x)
{
  return with_sign_of(x, power(fabs(x), 1.0f / 3.0f));
}

INLINE float fast_tanh(float x)
{
  return 1.0f - 2.0f / (fast_exp(2.0f * x) + 1.0f);
}

// The sine of a number of full turns.
INLINE float sin_of_turns(float turns)
{
  float t = turns - floor(turns + 0.5f);
  t = fabs(t) > 0.25f ? with_sign_of(t, 0.5f) - t : t;
  const float s = t * t;
  return t * ((((39.7108213f * s - 76.5749812f) * s + 81.6022309f) * s - 41.3416775f) * s +
              6.28318527f);
}

INLINE float fast_sin(float x)
{
  return sin_of_turns(x * (0.5f * M_1_PI_F));
}

INLINE float fast_cos(float x)
{
  return sin_of_turns(x * (0.5f * M_1_PI_F) + 0.25f);
}

INLINE float fast_tan(float x)
{
  return fast_sin(x) / fast_cos(x);
}

INLINE float fast_atan2(float y, float x)
{
  const float low = fast_fmin(fabs(x), fabs(y)), high = fast_fmax(fabs(x), fabs(y));
  const float t = high > 0.0f ? low / high : 0.0f, s = t * t;
  float p = ((-0.00469309845f * s + 0.0242518303f) * s - 0.0594856721f) * s + 0.099142482f;
  p = ((((p * s - 0.140194669f) * s + 0.199697218f) * s - 0.333319906f) * s + 0.999999901f) * t;
  p = fabs(y) > fabs(x) ? M_PI_2_F - p : p;
  return with_sign_of(y, x < 0.0f ? M_PI_F - p : p);
}

INLINE float fast_atan(float x)
{
  return fast_atan2(x, 1.0f);
}

INLINE float fast_asin(float x)
{
  return fast_atan2(x, sqrt((1.0f - x) * (1.0f + x)));
}

INLINE float fast_acos(float x)
{
  return fast_atan2(sqrt((1.0f - x) * (1.0f + x)), x);
}

INLINE float fast_fmod(float x, float y)
{
  return x - y * trunc(x / y);
}
