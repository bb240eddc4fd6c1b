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
