// The CPU shape's tile: a ring of rows, small enough to stay in the cache while a strip of the
// picture streams through it.

typedef struct {
  float *values;
  int channels, pitch, rows;
  int left;     // the picture's column at the start of each row
  int from, to; // the columns that are inside the picture
  int height;   // of the picture
  // 1, but not as far as the driver can tell. Given constant offsets, it would carry loads from
  // one pixel to the next and then fail to vectorize the loop.
  int one;
} Tile;

INLINE Tile ring(float *values, int channels, int pitch, int rows, int left, int right, int width,
                 int height)
{
  Tile tile = {values,       channels,          pitch,  rows,         left,
               max(left, 0), min(right, width), height, min(width, 1)};
  return tile;
}

INLINE float *tile_at(Tile tile, int channel, int x, int y)
{
  const int row = (int)((uint)y % (uint)tile.rows) * tile.channels + channel;
  return tile.values + row * tile.pitch + (x - tile.left);
}

INLINE Pixel tile_read(Tile tile, int x, int y)
{
  const float *at = tile_at(tile, 0, x, y);
  return rgba(at[0], at[tile.channels > 2 ? tile.pitch : 0],
              at[tile.channels > 2 ? 2 * tile.pitch : 0],
              tile.channels % 2 ? 1.0f : at[(tile.channels - 1) * tile.pitch]);
}

INLINE Pixel tile_near(Tile tile, int x, int y, int dx, int dy)
{
  return tile_read(tile, x + dx * tile.one, clamp(y + dy, 0, tile.height - 1));
}

INLINE void tile_write(Tile tile, int x, int y, Pixel p)
{
  float *at = tile_at(tile, 0, x, y);
  at[0] = p.r;
  if (tile.channels > 2)
    at[tile.pitch] = p.g, at[2 * tile.pitch] = p.b;
  if (tile.channels % 2 == 0)
    at[(tile.channels - 1) * tile.pitch] = p.a;
}

INLINE void tile_clear(Tile tile, int y)
{
  float *row = tile_at(tile, 0, tile.left, y);
  for (int i = 0; i < tile.channels * tile.pitch; i++)
    row[i] = 0.0f;
}

// Beyond the picture's sides, a row repeats its first and last pixel.
INLINE void tile_repeat_edges(Tile tile, int y, int halo, int width)
{
  if (tile.from == tile.left && tile.to < width)
    return;
  const int end = tile.to == width ? min(width + halo, tile.left + tile.pitch) : tile.to;
  ROLLED
  for (int channel = 0; channel < tile.channels; channel++) {
    ROLLED
    for (int x = tile.left; x < tile.from; x++)
      *tile_at(tile, channel, x, y) = *tile_at(tile, channel, tile.from, y);
    ROLLED
    for (int x = tile.to; x < end; x++)
      *tile_at(tile, channel, x, y) = *tile_at(tile, channel, tile.to - 1, y);
  }
}

// For loops that seldom run: small code builds sooner.
#define ROLLED _Pragma("clang loop unroll(disable) vectorize(disable)")

// For a loop whose length is known only once an outer loop is unrolled. UNROLL would by then have
// made it a loop of eights and a rest, which stays.
#define UNROLL_FULLY _Pragma("clang loop unroll(full)")
