/// Median by Blocks
/// The wide median for a CPU. A cell takes one color of a row of overlapping tiles. It sorts each
/// tile, and cuts the order into blocks of 32. A window then slides down each column, counting its
/// pixels in the blocks below that of the last median; the next median is in a block near that one.
/// The medians are in the output's top left corner, and the rows below are the cells' workspaces.
/// It is always wider than the image, so that one program reads it at every size.
/// @param radius 4 range(0, 255) unit(px)
/// @let spacing = max(24, 3 * radius)
/// @let cells = 3 * ceil(image.height / spacing)
/// @let width = max(image.width + 1, 1024)
/// @let workspace_rows = ceil(4 * (pow(spacing + 2 * radius, 2) + 32) / width)
/// @size width, image.height + cells * workspace_rows
/// @work 1, cells
/// @keeps gray
/// @makes opaque

#define BLOCK 32

typedef struct {
  int left, top; // in the image
  int width, height;
  int color;
  global ulong *items;           // a pixel's key, row and column, from the high bits down
  global ulong *spare;           // for sorting; then it holds the three lists below
  global ushort *columns, *rows; // of each rank
  global ushort *blocks;         // of each pixel
} Patch;

typedef struct {
  int left, top, side; // in the tile
  int block;
  int below; // how many of its pixels are in lower blocks
} Window;

int count_ranks(Patch patch)
{
  return (patch.width * patch.height + BLOCK - 1) / BLOCK * BLOCK;
}

void read_items(Image image, Patch patch)
{
  for (int y = 0; y < patch.height; y++) {
    for (int x = 0; x < patch.width; x++) {
      float value = color_at(fetch(image, patch.left + x, patch.top + y), patch.color);
      patch.items[y * patch.width + x] = (ulong)order_key(value) << 32 | (uint)(y << 16 | x);
    }
  }
}

int key_byte(ulong item, int byte)
{
  return (int)(item >> (32 + 8 * byte)) & 255;
}

// A radix sort, by each of the key's four bytes.
void sort_items(Patch patch)
{
  int area = patch.width * patch.height, starts[4][256] = {{0}};
  for (int i = 0; i < area; i++) {
    UNROLL
    for (int byte = 0; byte < 4; byte++)
      starts[byte][key_byte(patch.items[i], byte)]++;
  }
  UNROLL
  for (int byte = 0; byte < 4; byte++) {
    for (int digit = 0, total = 0; digit < 256; digit++) {
      int count = starts[byte][digit];
      starts[byte][digit] = total;
      total += count;
    }
    global ulong *from = byte % 2 ? patch.spare : patch.items;
    global ulong *to = byte % 2 ? patch.items : patch.spare;
    for (int i = 0; i < area; i++)
      to[starts[byte][key_byte(from[i], byte)]++] = from[i];
  }
}

void list_ranks(Patch patch)
{
  int area = patch.width * patch.height;
  for (int rank = 0; rank < area; rank++) {
    ushort x = (ushort)patch.items[rank], y = (ushort)(patch.items[rank] >> 16);
    patch.columns[rank] = x;
    patch.rows[rank] = y;
    patch.blocks[y * patch.width + x] = (ushort)(rank / BLOCK);
  }
  for (int rank = area; rank < count_ranks(patch); rank++)
    patch.columns[rank] = USHRT_MAX;
}

// A driver's vload16() may be a call, where this is one instruction.
typedef ushort16 Unaligned __attribute__((aligned(2)));

ushort16 sixteen_at(global const ushort *first)
{
  return *(global const Unaligned *)first;
}

short add_lanes(short16 lanes)
{
  short8 eight = lanes.lo + lanes.hi;
  short4 four = eight.lo + eight.hi;
  short2 two = four.lo + four.hi;
  return two.x + two.y;
}

// Not -truths, for which Oclgrind gives 255.
short16 ones_where(short16 truths)
{
  return select((short16)0, (short16)1, truths);
}

// The pixels of one of the window's rows that are in lower blocks, spread over the lanes.
short16 count_below(Patch patch, Window window, int row)
{
  const short16 lane = (short16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  global const ushort *blocks = patch.blocks + (window.top + row) * patch.width + window.left;
  int whole = window.side & -16;
  short16 counts = ones_where((sixteen_at(blocks + whole) < (ushort)window.block) &
                              (lane < (short)(window.side - whole)));
  ROLLED
  for (int i = 0; i < whole; i += 16)
    counts += ones_where(sixteen_at(blocks + i) < (ushort)window.block);
  return counts;
}

uint sixteen_members(Patch patch, Window window, int rank)
{
  const short16 bit =
      (short16)(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, -32768);
  short16 inside = (sixteen_at(patch.columns + rank) - (ushort)window.left < (ushort)window.side) &
                   (sixteen_at(patch.rows + rank) - (ushort)window.top < (ushort)window.side);
  return (ushort)add_lanes(inside & bit);
}

// A bit for each rank of the window's block whose pixel is in the window.
uint find_members(Patch patch, Window window)
{
  return sixteen_members(patch, window, window.block * BLOCK) |
         sixteen_members(patch, window, window.block * BLOCK + 16) << 16;
}

// The position of the set bit that has `lower` set bits below it.
int find_bit(uint bits, int lower)
{
  int position = 0;
  UNROLL
  for (int step = BLOCK / 2; step > 0; step /= 2)
    position += step & -((int)popcount(bits << (BLOCK - position - step)) <= lower);
  return position;
}

// Moves the window to the block of its median.
float find_median(Patch patch, Window *window)
{
  int wanted = window->side * window->side / 2;
  uint members;
  if (window->below > wanted) {
    do {
      window->block--;
      members = find_members(patch, *window);
      window->below -= (int)popcount(members);
    } while (window->below > wanted);
  } else {
    members = find_members(patch, *window);
    while (window->below + (int)popcount(members) <= wanted) {
      window->below += (int)popcount(members);
      window->block++;
      members = find_members(patch, *window);
    }
  }
  int rank = window->block * BLOCK + find_bit(members, wanted - window->below);
  return value_of_key((uint)(patch.items[rank] >> 32));
}

void slide_windows(Canvas out, Patch patch, int radius)
{
  int side = 2 * radius + 1, first_block = 0;
  for (int left = 0; left + side <= patch.width; left++) {
    Window window = {left, 0, side, first_block, 0};
    for (int row = 0; row < side - 1; row++)
      window.below += add_lanes(count_below(patch, window, row));
    short16 leaving = 0;
    for (; window.top + side <= patch.height; window.top++) {
      window.below += add_lanes(count_below(patch, window, side - 1) - leaving);
      put_color(out, patch.color, patch.left + radius + left, patch.top + radius + window.top,
                find_median(patch, &window));
      leaving = count_below(patch, window, 0);
      first_block = window.top == 0 ? window.block : first_block;
    }
  }
}

void median_by_blocks(Canvas out, Image image, Here here, int radius, int spacing,
                      int workspace_rows)
{
  int cell = (int)here.y, top = cell / 3 * spacing;
  Patch patch = {.top = top - radius,
                 .height = min(spacing, image.height - top) + 2 * radius,
                 .color = cell % 3,
                 .items = canvas_rows(out, image.height + cell * workspace_rows)};
  // An output whose size follows the time is cut off at the largest size.
  bool has_room = image.height + (cell + 1) * workspace_rows <= out.height;
  for (int left = 0; has_room && left < image.width && patch.color < count_colors(out);
       left += spacing) {
    patch.left = left - radius;
    patch.width = min(spacing, image.width - left) + 2 * radius;
    patch.spare = patch.items + count_ranks(patch);
    patch.columns = (global ushort *)patch.spare;
    patch.rows = patch.columns + count_ranks(patch);
    patch.blocks = patch.rows + count_ranks(patch);
    read_items(image, patch);
    sort_items(patch);
    list_ranks(patch);
    slide_windows(out, patch, radius);
  }
}
