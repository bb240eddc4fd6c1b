/// Sort Tiles
/// Sorts each color of square tiles that overlap by twice the radius, with a radix sort. Each tile
/// gives two squares, one above the other: its pixels' indices in order of value, and their ranks.
/// @param radius 4 range(0, 255) unit(px)
/// @param bits 5 range(5, 10) "A tile's side is 2 to this power, and more than twice the radius"
/// @let side = pow(2, bits)
/// @let spacing = max(1, side - 2 * radius)
/// @size ceil(image.width / spacing) * side, ceil(image.height / spacing) * 2 * side
/// @work image.width / spacing, image.height / spacing
/// @keeps gray
/// @makes opaque

typedef struct {
  int left, top; // in the image
  int x, y;      // in the output
  int bits, color;
} Patch;

// A whole number that is ordered as the pixel's value is.
uint key_at(Image image, Patch patch, int index)
{
  int x = index & ((1 << patch.bits) - 1), y = index >> patch.bits;
  int value = as_int(color_at(fetch(image, patch.left + x, patch.top + y), patch.color));
  return (uint)value ^ ((uint)(value >> 31) | 0x80000000u);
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

// For each of a key's four bytes, where the keys with each value of it start.
void find_starts(Image image, Patch patch, int area, int *starts)
{
  for (int i = 0; i < 4 * 256; i++)
    starts[i] = 0;
  for (int index = 0; index < area; index++) {
    uint key = key_at(image, patch, index);
    for (int byte = 0; byte < 4; byte++)
      starts[256 * byte + (key >> 8 * byte & 255)]++;
  }
  for (int i = 0, total = 0; i < 4 * 256; i++) {
    int count = starts[i];
    starts[i] = total - i / 256 * area;
    total += count;
  }
}

void sort(Canvas out, Image image, Patch patch)
{
  int area = 1 << 2 * patch.bits, starts[4 * 256];
  find_starts(image, patch, area, starts);
  for (int byte = 0; byte < 4; byte++) {
    int from = byte % 2 * area, to = area - from;
    for (int i = 0; i < area; i++) {
      int index = byte == 0 ? i : recall(out, patch, from + i);
      uint digit = key_at(image, patch, index) >> 8 * byte & 255;
      note(out, patch, to + starts[256 * byte + digit]++, index);
    }
  }
  for (int rank = 0; rank < area; rank++)
    note(out, patch, area + recall(out, patch, rank), rank);
}

void sort_tiles(Canvas out, Image image, Here here, int radius, int bits, int spacing)
{
  int column = (int)here.x, row = (int)here.y;
  Patch patch = {column * spacing - radius, row * spacing - radius, column << bits, 2 * row << bits,
                 bits};
  for (patch.color = 0; patch.color < count_colors(out); patch.color++)
    sort(out, image, patch);
}
