// Reading and writing one pixel in each format.

// Rows of bytes in device memory.
typedef struct {
  global uchar *bytes;
  int stride;
} Plane;

INLINE global uchar *row_of(Plane plane, int y)
{
  return plane.bytes + (ulong)(uint)y * (uint)plane.stride;
}

// Clamps to 0..limit and rounds; NaN gives 0. Adding 2^23 leaves the whole number in a float's
// low 16 bits, which is cheaper than a conversion; the other bits are to be ignored.
INLINE uint quantize(float value, float limit)
{
  return as_uint(saturate(value) * limit + 0x1p23f);
}

INLINE Pixel over_black(Pixel p)
{
  return known_opaque(premultiplied(p));
}

INLINE Pixel swap_red_blue(Pixel p)
{
  return rgba(p.b, p.g, p.r, p.a);
}

// Exported code defines BLUE_FIRST for BGRA and BGRX frames.
INLINE Pixel swap_if_blue_first(Pixel p)
{
#ifdef BLUE_FIRST
  return swap_red_blue(p);
#else
  return p;
#endif
}

INLINE Pixel unpack_rgba8(uint bits)
{
  const float step = 1.0f / 255.0f;
  return rgba(byte_to_float(bits, 0) * step, byte_to_float(bits, 1) * step,
              byte_to_float(bits, 2) * step, byte_to_float(bits, 3) * step);
}

INLINE uint pack_rgba8(Pixel p)
{
  return join_low_bytes(quantize(p.r, 255.0f), quantize(p.g, 255.0f), quantize(p.b, 255.0f),
                        quantize(p.a, 255.0f));
}

INLINE Pixel load_rgba8(Plane plane, int x, int y)
{
  return unpack_rgba8(((global const uint *)row_of(plane, y))[x]);
}

INLINE void store_rgba8(Plane plane, int x, int y, Pixel p)
{
  ((global uint *)row_of(plane, y))[x] = pack_rgba8(p);
}

INLINE Pixel unpack_rgba16(uint r, uint g, uint b, uint a)
{
  const float step = 1.0f / 65535.0f;
  return rgba((float)(int)r * step, (float)(int)g * step, (float)(int)b * step,
              (float)(int)a * step);
}

INLINE Pixel load_rgba16(Plane plane, int x, int y)
{
  global const ushort *at = (global const ushort *)row_of(plane, y) + 4 * (long)x;
  return unpack_rgba16(at[0], at[1], at[2], at[3]);
}

INLINE void store_rgba16(Plane plane, int x, int y, Pixel p)
{
  global ushort *at = (global ushort *)row_of(plane, y) + 4 * (long)x;
  at[0] = quantize(p.r, 65535.0f), at[1] = quantize(p.g, 65535.0f);
  at[2] = quantize(p.b, 65535.0f), at[3] = quantize(p.a, 65535.0f);
}

// NaN becomes 0, and infinity the largest half float.
INLINE float made_finite(float value)
{
  return fabs(value) <= MAXFLOAT ? value : value == value ? with_sign_of(value, 65504.0f) : 0.0f;
}

INLINE Pixel unpack_rgbaf(float r, float g, float b, float a)
{
  return rgba(made_finite(r), made_finite(g), made_finite(b), made_finite(a));
}

INLINE Pixel load_rgbaf(Plane plane, int x, int y)
{
  global const float *at = (global const float *)row_of(plane, y) + 4 * (long)x;
  return unpack_rgbaf(at[0], at[1], at[2], at[3]);
}

INLINE void store_rgbaf(Plane plane, int x, int y, Pixel p)
{
  global float *at = (global float *)row_of(plane, y) + 4 * (long)x;
  at[0] = p.r, at[1] = p.g, at[2] = p.b, at[3] = p.a;
}

// Between kernels a picture is floats, with a row for each channel that it needs:
// 1 is gray, 2 gray and alpha, 3 RGB and 4 RGBA.
INLINE global float *channel_row(Plane plane, int channels, int channel, int y)
{
  return (global float *)row_of(plane, y * channels + channel);
}

INLINE Pixel load_floats(Plane plane, int channels, int x, int y)
{
  const float r = channel_row(plane, channels, 0, y)[x];
  return rgba(r, channels > 2 ? channel_row(plane, channels, 1, y)[x] : r,
              channels > 2 ? channel_row(plane, channels, 2, y)[x] : r,
              channels % 2 ? 1.0f : channel_row(plane, channels, channels - 1, y)[x]);
}

INLINE void store_floats(Plane plane, int channels, int x, int y, Pixel p)
{
  channel_row(plane, channels, 0, y)[x] = p.r;
  if (channels > 2) {
    channel_row(plane, channels, 1, y)[x] = p.g;
    channel_row(plane, channels, 2, y)[x] = p.b;
  }
  if (channels % 2 == 0)
    channel_row(plane, channels, channels - 1, y)[x] = p.a;
}
