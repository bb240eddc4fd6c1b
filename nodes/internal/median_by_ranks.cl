/// Median by Ranks
/// Slides a window down one column of a sorted tile, counting how many of its pixels rank below
/// the last median. The next median is then a short walk away in the sorted order.
/// @input sorted "From sort_tiles, with the same parameters"
/// @param radius 4 range(0, 255) unit(px)
/// @param bits 5 range(5, 10)
/// @let spacing = max(1, pow(2, bits) - 2 * radius)
/// @work image.width, image.height / spacing
/// @keeps gray
/// @keeps-first opaque

typedef struct {
  int x, y;      // of the tile in `sorted`
  int left, top; // of the window in the tile
  int side;      // of the window
  int bits, color;
} Window;

int count_below(Image sorted, Window window, int row, int rank)
{
  int count = 0, y = window.y + (1 << window.bits) + row;
  for (int i = 0; i < window.side; i++)
    count += color_at(fetch(sorted, window.x + window.left + i, y), window.color) < (float)rank;
  return count;
}

// Where the pixel of a rank lies in the window, or beyond it.
typedef struct {
  int x, y;
} Offset;

Offset locate(Image sorted, Window window, int rank)
{
  int mask = (1 << window.bits) - 1;
  Pixel indices = fetch(sorted, window.x + (rank & mask), window.y + (rank >> window.bits));
  int index = (int)color_at(indices, window.color);
  Offset offset = {(index & mask) - window.left, (index >> window.bits) - window.top};
  return offset;
}

int is_inside(Image sorted, Window window, int rank)
{
  Offset offset = locate(sorted, window, rank);
  return max((uint)offset.x, (uint)offset.y) < (uint)window.side;
}

// The median's rank, given that `below` of the window's pixels rank below `rank`.
int walk_to_median(Image sorted, Window window, int rank, int below)
{
  int wanted = window.side * window.side / 2, area = 1 << 2 * window.bits;
  if (below > wanted) {
    while (below > wanted && rank > 0)
      below -= is_inside(sorted, window, --rank);
    return rank;
  }
  while (below <= wanted && rank < area)
    below += is_inside(sorted, window, rank++);
  return rank - 1;
}

void slide(Canvas out, Image image, Image sorted, Window window, int x, int top, int bottom)
{
  int radius = window.side / 2, rank = 1 << (2 * window.bits - 1), below = 0;
  for (int row = 0; row < window.side - 1; row++)
    below += count_below(sorted, window, row, rank);
  for (int y = top; y < bottom; y++, window.top++) {
    below += count_below(sorted, window, window.top + window.side - 1, rank);
    rank = walk_to_median(sorted, window, rank, below);
    Offset offset = locate(sorted, window, rank);
    Pixel found = fetch(image, x - radius + offset.x, y - radius + offset.y);
    put_color(out, window.color, x, y, color_at(found, window.color));
    below = window.side * window.side / 2 - count_below(sorted, window, window.top, rank);
  }
}

void median_by_ranks(Canvas out, Image image, Image sorted, Here here, int radius, int bits,
                     int spacing)
{
  int x = (int)here.x, row = (int)here.y;
  int top = row * spacing, bottom = min(top + spacing, image.height);
  for (int y = top; y < bottom; y++)
    put(out, x, y, fetch(image, x, y));
  UNROLL
  for (int color = 0; color < count_colors(out); color++) {
    Window window = {
        x / spacing << bits, 2 * row << bits, x % spacing, 0, 2 * radius + 1, bits, color};
    slide(out, image, sorted, window, x, top, bottom);
  }
}
