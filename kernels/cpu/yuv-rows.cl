// Video a row at a time, in passes simple enough to vectorize. ROW_CAPACITY is the widest tile.

INLINE void decode_yuv_row(Yuv f, Tile tile, int y)
{
  // Chroma comes to this row first, with a sample to spare at each end, and then to full width.
  float cb[ROW_CAPACITY + 2], cr[ROW_CAPACITY + 2], wide_cb[ROW_CAPACITY], wide_cr[ROW_CAPACITY];
  const Between rows = chroma_rows(f, y);
  const int first = tile.from >> f.half_x, count = (tile.to - tile.from + f.half_x) >> f.half_x;
  SHORT_VECTORS
  for (int i = 0; i < count; i++) {
    cb[i + 1] = chroma_at_row(f, f.cb, first + i, rows);
    cr[i + 1] = chroma_at_row(f, f.cr, first + i, rows);
  }
  if (f.half_x) {
    const int before = max(first - 1, 0), after = min(first + count, (f.width - 1) >> 1);
    cb[0] = chroma_at_row(f, f.cb, before, rows),
    cb[count + 1] = chroma_at_row(f, f.cb, after, rows);
    cr[0] = chroma_at_row(f, f.cr, before, rows),
    cr[count + 1] = chroma_at_row(f, f.cr, after, rows);
    const float even = f.cosited_x ? 0.0f : 0.25f, odd = f.cosited_x ? 0.5f : 0.25f;
    SHORT_VECTORS
    for (int i = 0; i < count; i++) {
      wide_cb[2 * i] = lerp(cb[i + 1], cb[i + 1 - tile.one], even);
      wide_cb[2 * i + 1] = lerp(cb[i + 1], cb[i + 1 + tile.one], odd);
      wide_cr[2 * i] = lerp(cr[i + 1], cr[i + 1 - tile.one], even);
      wide_cr[2 * i + 1] = lerp(cr[i + 1], cr[i + 1 + tile.one], odd);
    }
  }
  VECTORIZED
  for (int x = tile.from; x < tile.to; x++) {
    const int i = x - tile.from;
    tile_write(tile, x, y,
               codes_to_pixel(f, x, y, f.half_x ? wide_cb[i] : cb[i + 1],
                              f.half_x ? wide_cr[i] : cr[i + 1]));
  }
}

// The tile holds to_ycbcr() of this row and the one above. Chroma is written once both are there.
INLINE void encode_yuv_row(Yuv f, Tile tile, int left, int right, int y)
{
  VECTORIZED
  for (int x = left; x < right; x++)
    store_luma(f, x, y, tile_read(tile, x, y));
  if (f.half_y && y % 2 == 0 && y + 1 < f.height)
    return;

  const int above = y & ~f.half_y, end = (right + f.half_x) >> f.half_x;
  const float *cb0 = tile_at(tile, 1, left, above), *cb1 = tile_at(tile, 1, left, y);
  const float *cr0 = tile_at(tile, 2, left, above), *cr1 = tile_at(tile, 2, left, y);
  float cb[ROW_CAPACITY], cr[ROW_CAPACITY];
  VECTORIZED
  for (int i = 0; i < right - left; i++) {
    const int west = i - tile.one, east = i + tile.one;
    cb[i] = 0.5f * narrowed(f, cb0[west] + cb1[west], cb0[i] + cb1[i], cb0[east] + cb1[east]);
    cr[i] = 0.5f * narrowed(f, cr0[west] + cr1[west], cr0[i] + cr1[i], cr0[east] + cr1[east]);
  }
  const int first = left >> f.half_x;
  SHORT_VECTORS
  for (int i = 0; i < end - first; i++)
    store_chroma(f, first + i, y >> f.half_y, cb[i * (1 + f.half_x)], cr[i * (1 + f.half_x)]);
}

#define SHORT_VECTORS _Pragma("clang loop vectorize_width(8) interleave_count(1) unroll(disable)")
