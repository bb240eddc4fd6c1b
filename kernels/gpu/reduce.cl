// Reductions over a tile: each work-item takes its share, and the work-group joins those in halves.

// Every work-item must call it. Only the first gets the result.
INLINE Pixel join_group(Joins joins, Pixel own, local float *shared)
{
  const Tile slots = {shared, 4, GROUP_SIZE, 1, 0, 0};
  const int id = get_local_id(0);
  tile_write(slots, id, 0, own);
  barrier(CLK_LOCAL_MEM_FENCE);
  ROLLED
  for (int count = GROUP_SIZE; count > 1; count = (count + 1) / 2) {
    if (id < count / 2)
      tile_write(
          slots, id, 0,
          join_pixels(joins, tile_read(slots, id, 0), tile_read(slots, id + (count + 1) / 2, 0)));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return tile_read(slots, id, 0);
}

INLINE void join_tile(Joins joins, Tile tile, int width, int height, local float *shared,
                      global float *totals)
{
  Pixel sum = neutral_pixel(joins);
  for (uint i = get_local_id(0); i < tile.columns * tile.rows; i += GROUP_SIZE) {
    const int x = tile.left + i % tile.columns, y = tile.top + i / tile.columns;
    if (x < width && y < height)
      sum = join_pixels(joins, sum, tile_read(tile, x, y));
  }
  sum = join_group(joins, sum, shared);
  if (get_local_id(0) == 0 && width > 0)
    write_total(totals, get_group_id(1) * get_num_groups(0) + get_group_id(0), sum);
}

INLINE Pixel join_totals(Joins joins, global const float *totals, int count, local float *shared)
{
  return join_group(joins, join_some_totals(joins, totals, get_local_id(0), GROUP_SIZE, count),
                    shared);
}

INLINE void count_one(float bin, int channel, local uint *nearby, global uint *totals, int bins)
{
  if (!is_bin(bin, bins))
    return;
  if (bins <= NEARBY_BINS)
    atomic_inc(&nearby[channel * NEARBY_BINS + (int)bin]);
  else
    atomic_inc(&totals[4 * (int)bin + channel]);
}

INLINE void count_tile(Tile tile, int width, int height, local uint *nearby, global uint *totals,
                       int bins)
{
  for (uint i = get_local_id(0); i < 4 * NEARBY_BINS; i += GROUP_SIZE)
    nearby[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < tile.columns * tile.rows; i += GROUP_SIZE) {
    const int x = tile.left + i % tile.columns, y = tile.top + i / tile.columns;
    if (x < width && y < height) {
      const Pixel p = tile_read(tile, x, y);
      count_one(p.r, 0, nearby, totals, bins), count_one(p.g, 1, nearby, totals, bins);
      count_one(p.b, 2, nearby, totals, bins), count_one(p.a, 3, nearby, totals, bins);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < 4 * NEARBY_BINS; i += GROUP_SIZE) {
    const uint count = nearby[i % 4 * NEARBY_BINS + i / 4];
    if (count > 0)
      atomic_add(&totals[i], count);
  }
}

// For a loop over bins. Few work-items run it, and they would otherwise wait for each read in turn.
#define READS_AHEAD _Pragma("unroll 16")
