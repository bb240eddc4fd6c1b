// The Canvas of node files: an output that the node writes, and can read back, in any order.

typedef struct {
  Plane plane;
  int channels;
  int width, height;
  int x;           // of the cell that the node was called for
  bool same_width; // as the grid of cells, so that x is inside the picture
} Canvas;

INLINE Canvas canvas_at(Plane plane, int channels, int width, int height, int x, bool same_width)
{
  Canvas canvas = {plane, channels, width, height, x, same_width};
  return canvas;
}

// Outside the picture, put() does nothing and get() gives the nearest pixel.
INLINE void put(Canvas canvas, int x, int y, Pixel p)
{
  if ((uint)x < (uint)canvas.width && (uint)y < (uint)canvas.height)
    store_floats(canvas.plane, canvas.channels, x, y, p);
}

INLINE Pixel get(Canvas canvas, int x, int y)
{
  return load_floats(canvas.plane, canvas.channels, clamp(x, 0, canvas.width - 1),
                     clamp(y, 0, canvas.height - 1));
}

INLINE int count_colors(Canvas canvas)
{
  return canvas.channels > 2 ? 3 : 1;
}

INLINE global float *nearest_color(Canvas canvas, int color, int x, int y)
{
  return channel_row(canvas.plane, canvas.channels, clamp(color, 0, count_colors(canvas) - 1),
                     clamp(y, 0, canvas.height - 1)) +
         clamp(x, 0, canvas.width - 1);
}

// The same as put() and get(), for red (0), green (1) or blue (2) alone.
INLINE void put_color(Canvas canvas, int color, int x, int y, float value)
{
  if ((uint)x < (uint)canvas.width && (uint)y < (uint)canvas.height)
    *nearest_color(canvas, color, x, y) = value;
}

INLINE float get_color(Canvas canvas, int color, int x, int y)
{
  return *nearest_color(canvas, color, x, y);
}

// The bits of the nearest pixel's red, for atomic functions.
INLINE volatile global uint *canvas_word(Canvas canvas, int x, int y)
{
  return (volatile global uint *)nearest_color(canvas, 0, x, y);
}

// The memory of row y and those below it, for a node that keeps spare rows as a workspace. Each row
// has room for `width` floats or more, and starts at a multiple of 16 bytes.
INLINE global void *canvas_rows(Canvas canvas, int y)
{
  return nearest_color(canvas, 0, 0, y);
}

// Reading and writing must find a row in the same way, or the driver takes them for two rows that
// may overlap, and does not vectorize.
INLINE int canvas_row(Canvas canvas, int y)
{
  return min((uint)y, (uint)canvas.height);
}

// The same in the cell's own column, but what get_row() gives outside the picture means nothing.
INLINE void put_row(Canvas canvas, int y, Pixel p)
{
  if (!canvas.same_width)
    put(canvas, canvas.x, y, p);
  else if (SPARE_ROW || (uint)y < (uint)canvas.height)
    store_floats(canvas.plane, canvas.channels, canvas.x, canvas_row(canvas, y), p);
}

INLINE Pixel get_row(Canvas canvas, int y)
{
  if (!canvas.same_width)
    return get(canvas, canvas.x, y);
  if (!SPARE_ROW && (uint)y >= (uint)canvas.height)
    return transparent();
  return load_floats(canvas.plane, canvas.channels, canvas.x, canvas_row(canvas, y));
}
