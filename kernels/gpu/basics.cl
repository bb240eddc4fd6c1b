// What the GPU shape does its own way.

typedef struct {
  float r, g, b, a;
} Pixel;

// NaN gives 0.
INLINE float saturate(float value)
{
  return fmin(fmax(value, 0.0f), 1.0f);
}

// A GPU converts integers at a fraction of its speed, so the byte is laid into the bits of 2^23.
INLINE float byte_to_float(uint bits, int byte)
{
  return as_float((bits >> 8 * byte & 0xffu) | 0x4b000000u) - 0x1p23f;
}

#define fast_fmax fmax
#define fast_fmin fmin

// x to the power y, for x > 0, on the GPU's own logarithm and exponential units.
INLINE float root_power(float x, float y)
{
  return native_exp2(y * native_log2(x));
}

// x to the power y, or 0 unless x > 0.
INLINE float power(float x, float y)
{
  return x > 0.0f ? root_power(x, y) : 0.0f;
}
