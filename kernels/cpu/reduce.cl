// Reductions over a strip: rows are joined into one, with vectors, and then its columns.

INLINE void join_row(Joins joins, Tile sum, Tile tile, int y, bool first)
{
  if (first) {
    SHORT_VECTORS
    for (int x = sum.from; x < sum.to; x++)
      tile_write(sum, x, 0, neutral_pixel(joins));
  }
  VECTORIZED
  for (int x = sum.from; x < sum.to; x++)
    tile_write(sum, x, 0, join_pixels(joins, tile_read(sum, x, 0), tile_read(tile, x, y)));
}

// In halves, which rounds less than one long sum.
INLINE void join_columns(Joins joins, Tile sum, global float *totals, int group)
{
  ROLLED
  for (int count = sum.to - sum.from; count > 1; count = (count + 1) / 2) {
    ROLLED
    for (int x = sum.from; x < sum.from + count / 2; x++)
      tile_write(sum, x, 0,
                 join_pixels(joins, tile_read(sum, x, 0), tile_read(sum, x + (count + 1) / 2, 0)));
  }
  write_total(totals, group, tile_read(sum, sum.from, 0));
}

INLINE Pixel join_totals(Joins joins, global const float *totals, int count)
{
  return join_some_totals(joins, totals, 0, 1, count);
}

INLINE void count_one(float bin, int channel, uint *nearby, global uint *totals, int bins)
{
  if (!is_bin(bin, bins))
    return;
  if (bins <= NEARBY_BINS)
    nearby[4 * (int)bin + channel]++;
  else
    atomic_inc(&totals[4 * (int)bin + channel]);
}

INLINE void count_row(Tile tile, int y, uint *nearby, global uint *totals, int bins)
{
  ROLLED
  for (int x = tile.from; x < tile.to; x++) {
    const Pixel p = tile_read(tile, x, y);
    count_one(p.r, 0, nearby, totals, bins), count_one(p.g, 1, nearby, totals, bins);
    count_one(p.b, 2, nearby, totals, bins), count_one(p.a, 3, nearby, totals, bins);
  }
}

INLINE void add_counts(const uint *nearby, global uint *totals, int bins)
{
  ROLLED
  for (int i = 0; i < 4 * min(bins, NEARBY_BINS); i++)
    if (nearby[i] > 0)
      atomic_add(&totals[i], nearby[i]);
}
