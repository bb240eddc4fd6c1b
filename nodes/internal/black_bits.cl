/// Black Bits
/// Packs 24 rows of a mask into one: bit i of a pixel is set if the mask is black i rows down.
/// @param level 0.5
/// @size image.width, image.height / 24
/// @work image.width, image.height / 24
/// @makes opaque gray
void black_bits(Canvas out, Image image, Here here, float level)
{
  int top = (int)here.y * ROWS_PER_WORD, bits = 0;
  for (int i = 0; i < ROWS_PER_WORD; i++) {
    bool is_white = luma(fetch_row(image, top + i)) > level;
    bits |= (int)(!is_white & (top + i < image.height)) << i;
  }
  put_color(out, 0, (int)here.x, (int)here.y, (float)bits);
}
