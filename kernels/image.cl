// The Image of node files: how stencils and gathers read other pixels.

typedef struct Sources Sources;

// Made for each kernel: one pixel of a picture in device memory, after any point work on it.
INLINE Pixel read_source(const Sources *from, int source, int x, int y);

// All of this but the position is known when the kernel is built, and costs nothing.
typedef struct {
  int x, y; // the pixel being made
  int width, height;
  int reach_x, reach_y;
  bool in_tile;
  Tile tile;
  const Sources *sources;
  int source;
  bool same_width; // as the picture being made, so that x is inside it
} Image;

INLINE Image tile_image(Tile tile, int x, int y, int width, int height, int reach_x, int reach_y)
{
  Image image = {x, y, width, height, reach_x, reach_y, true, tile};
  return image;
}

INLINE Image memory_image(const Sources *sources, int source, int x, int y, int width, int height,
                          int reach_x, int reach_y, bool same_width)
{
  Image image = {x, y, width, height, reach_x, reach_y, .sources = sources, source, same_width};
  return image;
}

INLINE bool has_pixel(Image image, int x, int y)
{
  return ((uint)x < (uint)image.width) & ((uint)y < (uint)image.height);
}

INLINE Pixel fetch(Image image, int x, int y)
{
  return read_source(image.sources, image.source, clamp(x, 0, image.width - 1),
                     clamp(y, 0, image.height - 1));
}

INLINE Pixel fetch_row(Image image, int y)
{
  if (!image.same_width)
    return fetch(image, image.x, y);
  return read_source(image.sources, image.source, image.x, clamp(y, 0, image.height - 1));
}

INLINE Pixel near(Image image, int dx, int dy)
{
  dx = clamp(dx, -image.reach_x, image.reach_x);
  dy = clamp(dy, -image.reach_y, image.reach_y);
  if (image.in_tile)
    return tile_near(image.tile, image.x, image.y, dx, dy);
  return image.reach_x == 0 ? fetch_row(image, image.y + dy)
                            : fetch(image, image.x + dx, image.y + dy);
}

INLINE Pixel add_covered(Pixel sum, Pixel p, float weight)
{
  weight *= p.a;
  return rgba(sum.r + p.r * weight, sum.g + p.g * weight, sum.b + p.b * weight, sum.a + weight);
}

// Bilinear, weighted by alpha; transparent outside the picture.
INLINE Pixel sample(Image image, float x, float y)
{
  // The limits keep wild and NaN positions just outside. Counting from -1 makes (int) round down.
  x = fast_fmin(fast_fmax(x + 0.5f, 0.0f), (float)(image.width + 1));
  y = fast_fmin(fast_fmax(y + 0.5f, 0.0f), (float)(image.height + 1));
  const int right = min((int)x, image.width), bottom = min((int)y, image.height);
  const float tx = x - (float)right, ty = y - (float)bottom;
  const float w_left = right > 0 ? 1.0f - tx : 0.0f, w_right = right < image.width ? tx : 0.0f;
  const float w_top = bottom > 0 ? 1.0f - ty : 0.0f, w_bottom = bottom < image.height ? ty : 0.0f;
  const int x0 = max(right - 1, 0), x1 = min(right, image.width - 1);
  const int y0 = max(bottom - 1, 0), y1 = min(bottom, image.height - 1);

  Pixel sum = transparent();
  sum = add_covered(sum, read_source(image.sources, image.source, x0, y0), w_left * w_top);
  sum = add_covered(sum, read_source(image.sources, image.source, x1, y0), w_right * w_top);
  sum = add_covered(sum, read_source(image.sources, image.source, x0, y1), w_left * w_bottom);
  sum = add_covered(sum, read_source(image.sources, image.source, x1, y1), w_right * w_bottom);
  return unpremultiplied(sum);
}
