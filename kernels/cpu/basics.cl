// What the CPU shape does its own way.

// The spare float makes x86-64 pass a Pixel in memory, not as two vectors, which would stop the
// loop over x from being vectorized.
typedef struct {
  float r, g, b, a, spare;
} Pixel;

// NaN gives 0.
INLINE float saturate(float value)
{
  return fast_fmin(fast_fmax(value, 0.0f), 1.0f);
}

INLINE float byte_to_float(uint bits, int byte)
{
  return (float)(int)(bits >> 8 * byte & 0xffu);
}

// Each shift pushes the bits that quantize() leaves behind off the top.
INLINE uint join_low_bytes(uint a, uint b, uint c, uint d)
{
  return (a & 0xffu) | b << 8 | c << 16 | d << 24;
}

// A canvas has a row below its last for what falls outside, as masked stores can be very slow.
#define SPARE_ROW true

// A test at run time would leave a branch in the vector loop.
#define IS_SQUARE(y) (__builtin_constant_p(y) && (y) == 2.0f)
