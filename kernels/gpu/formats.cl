// Four pixels at a time, so that every access moves 16 bytes. x is a multiple of 4.

INLINE void load4_rgba8(Plane plane, int x, int y, Pixel p[4])
{
  const uint4 bits = *(global const uint4 *)(row_of(plane, y) + 4 * x);
  p[0] = unpack_rgba8(bits.x), p[1] = unpack_rgba8(bits.y);
  p[2] = unpack_rgba8(bits.z), p[3] = unpack_rgba8(bits.w);
}

INLINE void store4_rgba8(Plane plane, int x, int y, const Pixel p[4])
{
  *(global uint4 *)(row_of(plane, y) + 4 * x) =
      (uint4)(pack_rgba8(p[0]), pack_rgba8(p[1]), pack_rgba8(p[2]), pack_rgba8(p[3]));
}

INLINE void load4_rgba16(Plane plane, int x, int y, Pixel p[4])
{
  UNROLL
  for (int i = 0; i < 4; i += 2) {
    const uint4 bits = *(global const uint4 *)(row_of(plane, y) + 8 * (x + i));
    p[i] = unpack_rgba16(bits.x & 0xffffu, bits.x >> 16, bits.y & 0xffffu, bits.y >> 16);
    p[i + 1] = unpack_rgba16(bits.z & 0xffffu, bits.z >> 16, bits.w & 0xffffu, bits.w >> 16);
  }
}

INLINE uint pack_two(float low, float high)
{
  return (quantize(low, 65535.0f) & 0xffffu) | quantize(high, 65535.0f) << 16;
}

INLINE void store4_rgba16(Plane plane, int x, int y, const Pixel p[4])
{
  UNROLL
  for (int i = 0; i < 4; i += 2)
    *(global uint4 *)(row_of(plane, y) + 8 * (x + i)) =
        (uint4)(pack_two(p[i].r, p[i].g), pack_two(p[i].b, p[i].a),
                pack_two(p[i + 1].r, p[i + 1].g), pack_two(p[i + 1].b, p[i + 1].a));
}

INLINE void load4_rgbaf(Plane plane, int x, int y, Pixel p[4])
{
  UNROLL
  for (int i = 0; i < 4; i++) {
    const float4 v = ((global const float4 *)row_of(plane, y))[x + i];
    p[i] = unpack_rgbaf(v.x, v.y, v.z, v.w);
  }
}

INLINE void store4_rgbaf(Plane plane, int x, int y, const Pixel p[4])
{
  UNROLL
  for (int i = 0; i < 4; i++)
    ((global float4 *)row_of(plane, y))[x + i] = (float4)(p[i].r, p[i].g, p[i].b, p[i].a);
}

INLINE global float4 *channel4(Plane plane, int channels, int channel, int x, int y)
{
  return (global float4 *)(channel_row(plane, channels, channel, y) + x);
}

INLINE void load4_floats(Plane plane, int channels, int x, int y, Pixel p[4])
{
  const float4 r = *channel4(plane, channels, 0, x, y);
  const float4 g = channels > 2 ? *channel4(plane, channels, 1, x, y) : r;
  const float4 b = channels > 2 ? *channel4(plane, channels, 2, x, y) : r;
  const float4 a = channels % 2 ? (float4)(1.0f) : *channel4(plane, channels, channels - 1, x, y);
  p[0] = rgba(r.x, g.x, b.x, a.x), p[1] = rgba(r.y, g.y, b.y, a.y);
  p[2] = rgba(r.z, g.z, b.z, a.z), p[3] = rgba(r.w, g.w, b.w, a.w);
}

INLINE void store4_floats(Plane plane, int channels, int x, int y, const Pixel p[4])
{
  *channel4(plane, channels, 0, x, y) = (float4)(p[0].r, p[1].r, p[2].r, p[3].r);
  if (channels > 2) {
    *channel4(plane, channels, 1, x, y) = (float4)(p[0].g, p[1].g, p[2].g, p[3].g);
    *channel4(plane, channels, 2, x, y) = (float4)(p[0].b, p[1].b, p[2].b, p[3].b);
  }
  if (channels % 2 == 0)
    *channel4(plane, channels, channels - 1, x, y) = (float4)(p[0].a, p[1].a, p[2].a, p[3].a);
}
