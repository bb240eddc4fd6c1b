/// Enlarge
/// Does the work of enlarge_across and enlarge_down in one step.
/// @param factor 2 range(1, 256)
/// @param width 1 integer range(1, 1048576)
/// @param height 1 integer range(1, 1048576)
/// @let spacing = 1 / factor
/// @size width, height
/// @keeps opaque gray
Pixel enlarge(Image image, Here here, int factor, float spacing)
{
  int column = (int)(here.x * spacing), row = (int)(here.y * spacing);
  float tx = (here.x - 0.5f - (float)(column * factor)) * spacing;
  float ty = (here.y - 0.5f - (float)(row * factor)) * spacing;
  Pixel above =
      mix_pixels(fetch(image, column + 1, row + 1), fetch(image, column + 2, row + 1), tx);
  Pixel below =
      mix_pixels(fetch(image, column + 1, row + 2), fetch(image, column + 2, row + 2), tx);
  return mix_pixels(above, below, ty);
}
