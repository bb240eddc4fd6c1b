/// Count Column Levels
/// Counts each color in a grid, row after row: across by the pixel's column, and down from white to
/// black. NaN and hidden colors are left out.
/// @param columns 256 range(1, 2048)
/// @param rows 128 range(2, 1024)
/// @param of_luma false
/// @bins columns * rows

float cell_of(float value, float alpha, int column, int columns, int rows)
{
  int row = rows - 1 - (int)(saturate(value) * (float)(rows - 1) + 0.5f);
  return alpha > 0.0f && value == value ? (float)(row * columns + column) : TALLY_NONE;
}

Pixel count_column_levels(Pixel image, Here here, int columns, int rows, bool of_luma)
{
  int column = (int)here.x * columns / (int)here.width;
  float y = luma(image);
  return rgba(cell_of(of_luma ? y : image.r, image.a, column, columns, rows),
              cell_of(of_luma ? y : image.g, image.a, column, columns, rows),
              cell_of(of_luma ? y : image.b, image.a, column, columns, rows), TALLY_NONE);
}
