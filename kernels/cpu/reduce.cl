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

// The bins are found with vectors, and a channel that has none in this row costs nothing more.
// `nearby` has a spare entry, past the last bin, for what is not counted.
INLINE void count_channel(Tile tile, int y, int channel, uint *nearby, global uint *totals,
                          int bins)
{
  const int length = tile.to - tile.from;
  int found[ROW_CAPACITY] __attribute__((aligned(64))), lowest = bins;
  VECTORIZED
  for (int i = 0; i < length; i++) {
    const Pixel p = tile_read(tile, tile.from + i, y);
    const float bin = channel == 0 ? p.r : channel == 1 ? p.g : channel == 2 ? p.b : p.a;
    found[i] = (int)(is_bin(bin, bins) ? bin : (float)bins);
    lowest = found[i] < lowest ? found[i] : lowest;
  }
  if (lowest == bins)
    return;
  if (bins <= NEARBY_BINS) {
#pragma unroll 4
    for (int i = 0; i < length; i++)
      nearby[4 * found[i] + channel]++;
  } else {
    ROLLED
    for (int i = 0; i < length; i++)
      if (found[i] < bins)
        atomic_inc(&totals[4 * found[i] + channel]);
  }
}

INLINE void count_row(Tile tile, int y, uint *nearby, global uint *totals, int bins)
{
  UNROLL
  for (int channel = 0; channel < 4; channel++)
    count_channel(tile, y, channel, nearby, totals, bins);
}

INLINE void add_counts(const uint *nearby, global uint *totals, int bins)
{
  ROLLED
  for (int i = 0; i < 4 * min(bins, NEARBY_BINS); i++)
    if (nearby[i] > 0)
      atomic_add(&totals[i], nearby[i]);
}

// For a loop over bins. A CPU reads ahead by itself, and small code builds sooner.
#define READS_AHEAD _Pragma("clang loop unroll(disable)")
