/// Sort Tiles
/// Sorts each color of square tiles that overlap by twice the radius. Each tile gives two squares,
/// one above the other: its pixels' indices in order of value, and their ranks. It is a merge sort
/// for a GPU: each phase doubles the sorted runs, and every pixel finds its own new place.
/// Only the largest tiles need all the phases.
/// @param radius 4 range(0, 255) unit(px)
/// @param bits 5 range(5, 10) "A tile's side is 2 to this power, and more than twice the radius"
/// @let side = pow(2, bits)
/// @let spacing = max(1, side - 2 * radius)
/// @size ceil(image.width / spacing) * side, ceil(image.height / spacing) * 2 * side
/// @work ceil(image.width / spacing) * side, ceil(image.height / spacing) * side
/// @phases 21
/// @keeps gray
/// @makes opaque

typedef struct {
  int left, top; // in the image
  int x, y;      // in the output
  int bits, color;
} Patch;

uint key_at(Image image, Patch patch, int index)
{
  int x = index & ((1 << patch.bits) - 1), y = index >> patch.bits;
  return order_key(color_at(fetch(image, patch.left + x, patch.top + y), patch.color));
}

// Places count through the upper square and on into the lower.
int recall(Canvas out, Patch patch, int place)
{
  return (int)get_color(out, patch.color, patch.x + (place & ((1 << patch.bits) - 1)),
                        patch.y + (place >> patch.bits));
}

void note(Canvas out, Patch patch, int place, int number)
{
  put_color(out, patch.color, patch.x + (place & ((1 << patch.bits) - 1)),
            patch.y + (place >> patch.bits), (float)number);
}

// The index at a place before a phase. The phases go from one square to the other and back.
int index_at(Canvas out, Patch patch, int phase, int place)
{
  return phase == 0 ? place : recall(out, patch, (phase % 2 << 2 * patch.bits) + place);
}

void merge(Canvas out, Image image, Patch patch, int phase, int place)
{
  int run = 1 << phase, index = index_at(out, patch, phase, place);
  int other_run = (place ^ run) & -run, ahead = 0;
  // Of equal keys, those of the earlier run go first.
  ulong limit = (ulong)key_at(image, patch, index) + (other_run < place);
  for (int probe = 0; probe <= phase; probe++) {
    int step = max(run >> (probe + 1), 1);
    if (key_at(image, patch, index_at(out, patch, phase, other_run + ahead + step - 1)) < limit)
      ahead += step;
  }
  note(out, patch, ((phase + 1) % 2 << 2 * patch.bits) + (place & ~run) + ahead, index);
}

void sort_tiles(Canvas out, Image image, Here here, int phase, int radius, int bits, int spacing)
{
  int x = (int)here.x, y = (int)here.y, column = x >> bits, row = y >> bits, mask = (1 << bits) - 1;
  int place = (y & mask) << bits | (x & mask);
  UNROLL
  for (int color = 0; color < count_colors(out); color++) {
    Patch patch = {column * spacing - radius,
                   row * spacing - radius,
                   column << bits,
                   2 * row << bits,
                   bits,
                   color};
    if (phase < 2 * bits)
      merge(out, image, patch, phase, place);
    else if (phase == 2 * bits)
      note(out, patch, (1 << 2 * bits) + recall(out, patch, place), place);
  }
}
