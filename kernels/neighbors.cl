// What the filters that rank or weigh a pixel's neighbors have in common.

// Red (0), green (1) or blue (2).
INLINE float color_at(Pixel p, int color)
{
  return color == 0 ? p.r : color == 1 ? p.g : p.b;
}

// `sums` holds weighted color, and the sum of the weights in the place of alpha.
INLINE Pixel add_neighbor(Pixel sums, Pixel neighbor, float weight)
{
  return add_weighted(sums, known_opaque(neighbor), weight * neighbor.a);
}

// A whole number that is ordered as the value is, with NaNs at the ends.
INLINE uint order_key(float value)
{
  return as_uint(value) ^ ((uint)(as_int(value) >> 31) | 0x80000000u);
}

INLINE float value_of_key(uint key)
{
  return as_float(key ^ ((uint)(as_int(~key) >> 31) | 0x80000000u));
}
