/// Count Chroma
/// Counts pixels in a square grid, row after row: across by Cb, and up by Cr. NaN and hidden colors
/// are left out.
/// @param size 129 range(2, 1024)
/// @bins size * size

int step_of(float difference, int size)
{
  return (int)(saturate(difference + 0.5f) * (float)(size - 1) + 0.5f);
}

Pixel count_chroma(Pixel image, int size)
{
  Pixel held = rgba(saturate(image.r), saturate(image.g), saturate(image.b), 1.0f);
  float y = luma(held);
  int column = step_of((held.b - y) / 1.8556f, size);
  int row = size - 1 - step_of((held.r - y) / 1.5748f, size);
  bool counts = image.a > 0.0f && image.r == image.r && image.g == image.g && image.b == image.b;
  float cell = counts ? (float)(row * size + column) : TALLY_NONE;
  return rgba(cell, cell, cell, TALLY_NONE);
}
