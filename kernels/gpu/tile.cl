// The GPU shape's tile: a rectangle of the picture in local memory, which the work-items of one
// work-group share and which is many times faster than device memory.

typedef struct {
  local float *values;
  int channels, columns, rows;
  int left, top; // where in the picture it starts
} Tile;

INLINE local float *tile_at(Tile tile, int channel, int x, int y)
{
  return tile.values + (channel * tile.rows + (y - tile.top)) * tile.columns + (x - tile.left);
}

INLINE Pixel tile_read(Tile tile, int x, int y)
{
  return rgba(*tile_at(tile, 0, x, y), *tile_at(tile, tile.channels > 2 ? 1 : 0, x, y),
              *tile_at(tile, tile.channels > 2 ? 2 : 0, x, y),
              tile.channels % 2 ? 1.0f : *tile_at(tile, tile.channels - 1, x, y));
}

INLINE Pixel tile_near(Tile tile, int x, int y, int dx, int dy)
{
  return tile_read(tile, x + dx, y + dy);
}

INLINE void tile_write(Tile tile, int x, int y, Pixel p)
{
  *tile_at(tile, 0, x, y) = p.r;
  if (tile.channels > 2)
    *tile_at(tile, 1, x, y) = p.g, *tile_at(tile, 2, x, y) = p.b;
  if (tile.channels % 2 == 0)
    *tile_at(tile, tile.channels - 1, x, y) = p.a;
}

// x is a multiple of 4.
INLINE void tile_write4(Tile tile, int x, int y, const Pixel p[4])
{
  *(local float4 *)tile_at(tile, 0, x, y) = (float4)(p[0].r, p[1].r, p[2].r, p[3].r);
  if (tile.channels > 2) {
    *(local float4 *)tile_at(tile, 1, x, y) = (float4)(p[0].g, p[1].g, p[2].g, p[3].g);
    *(local float4 *)tile_at(tile, 2, x, y) = (float4)(p[0].b, p[1].b, p[2].b, p[3].b);
  }
  if (tile.channels % 2 == 0)
    *(local float4 *)tile_at(tile, tile.channels - 1, x, y) =
        (float4)(p[0].a, p[1].a, p[2].a, p[3].a);
}

// Where a tile hangs over the picture's edge, it repeats the nearest pixel inside.
INLINE void tile_repeat_edges(Tile tile, int width, int height)
{
  if (height == 0 || (tile.left >= 0 && tile.top >= 0 && tile.left + tile.columns <= width &&
                      tile.top + tile.rows <= height))
    return;
  for (int i = get_local_id(0); i < tile.columns * tile.rows; i += GROUP_SIZE) {
    const int x = tile.left + i % tile.columns, y = tile.top + i / tile.columns;
    const int inside_x = clamp(x, 0, width - 1), inside_y = clamp(y, 0, height - 1);
    if (x != inside_x || y != inside_y)
      tile_write(tile, x, y, tile_read(tile, inside_x, inside_y));
  }
}

// The tile holds to_ycbcr() of the work-group's pixels. A work-item takes one chroma sample.
INLINE void encode_yuv_tile(Yuv f, Tile tile, int left, int top, int tile_width, int tile_height)
{
  const int across = tile_width >> f.half_x;
  for (int i = get_local_id(0); i < across * (tile_height >> f.half_y); i += GROUP_SIZE) {
    const int x = left + (i % across << f.half_x), y = top + (i / across << f.half_y);
    if (x >= f.width || y >= f.height)
      continue;
    float cb = 0.0f, cr = 0.0f;
    UNROLL
    for (int dy = 0; dy <= f.half_y; dy++) {
      const Pixel west = tile_read(tile, x - 1, y + dy), own = tile_read(tile, x, y + dy);
      const Pixel east = tile_read(tile, x + 1, y + dy);
      cb += narrowed(f, west.g, own.g, east.g);
      cr += narrowed(f, west.b, own.b, east.b);
      if (y + dy < f.height) {
        store_luma(f, x, y + dy, own);
        if (f.half_x && x + 1 < f.width)
          store_luma(f, x + 1, y + dy, east);
      }
    }
    const float share = f.half_y ? 0.5f : 1.0f;
    store_chroma(f, x >> f.half_x, y >> f.half_y, cb * share, cr * share);
  }
}
