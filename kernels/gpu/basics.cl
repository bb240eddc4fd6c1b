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
  return as_float(pick_bytes(bits, 0x4b000000u, 0x7440u + byte)) - 0x1p23f;
}

INLINE uint join_low_bytes(uint a, uint b, uint c, uint d)
{
  return pick_bytes(pick_bytes(a, b, 0x0040u), pick_bytes(c, d, 0x0040u), 0x5410u);
}

// Each hexadecimal digit of `order` picks a byte of the result: 0 to 3 from a, 4 to 7 from b.
// NVIDIA has an instruction for it, which its compiler does not find by itself.
INLINE uint pick_bytes(uint a, uint b, uint order)
{
  uint picked = 0;
#ifdef __NV_CL_C_VERSION
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(a), "r"(b), "r"(order));
#else
  UNROLL
  for (int i = 0; i < 4; i++) {
    const uint digit = order >> 4 * i & 7u;
    picked |= ((digit < 4 ? a : b) >> 8 * (digit & 3u) & 0xffu) << 8 * i;
  }
#endif
  return picked;
}

#define SPARE_ROW false
#define ROLLED _Pragma("unroll 1")

#define fast_fmax fmax
#define fast_fmin fmin

// x to the power y for x > 0, on the GPU's own logarithm and exponential units. NVIDIA's native_
// functions spend more instructions on denormals than on the result.
INLINE float positive_power(float x, float y)
{
#ifdef __NV_CL_C_VERSION
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  x *= y;
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return native_exp2(y * native_log2(x));
#endif
}

// x to the power y, or 0 unless x > 0.
INLINE float power(float x, float y)
{
  const float result = positive_power(x, y);
  return x > 0.0f ? result : 0.0f;
}

// The two powers of the sRGB curve.
INLINE float srgb_power(float x)
{
  return positive_power(x, 2.4f);
}

INLINE float srgb_root(float x)
{
  return positive_power(x, 1.0f / 2.4f);
}

#define IS_SQUARE(y) ((y) == 2.0f)
