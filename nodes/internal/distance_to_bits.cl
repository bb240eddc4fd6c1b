/// Distance to Bits
/// The distance to the nearest black pixel in the same column, or else the width plus the height.
/// @input image "Gives only the size"
/// @input black "From black_bits"
/// @work image.width, image.height
/// @makes opaque gray

int highest_bit(int bits)
{
  return 31 - clz(bits);
}

int distance_upward(Image black, int y, int far)
{
  int word = y / ROWS_PER_WORD;
  int bits = (int)fetch_row(black, word).r & ((2 << y % ROWS_PER_WORD) - 1);
  while (bits == 0 && word > 0)
    bits = (int)fetch_row(black, --word).r;
  return bits == 0 ? far : y - word * ROWS_PER_WORD - highest_bit(bits);
}

int distance_downward(Image black, int y, int far)
{
  int word = y / ROWS_PER_WORD;
  int bits = (int)fetch_row(black, word).r & -(1 << y % ROWS_PER_WORD);
  while (bits == 0 && word < black.height - 1)
    bits = (int)fetch_row(black, ++word).r;
  return bits == 0 ? far : word * ROWS_PER_WORD + highest_bit(bits & -bits) - y;
}

void distance_to_bits(Canvas out, Image image, Image black, Here here)
{
  int y = (int)here.y, far = image.width + image.height;
  float least = (float)min(distance_upward(black, y, far), distance_downward(black, y, far));
  put_color(out, 0, (int)here.x, y, least);
}
