/// Enlarge Down
/// Undoes the change of size of shrink_down, with straight lines between the rows.
/// @param factor 2 range(1, 256)
/// @param height 1 integer range(1, 1048576)
/// @let spacing = 1 / factor
/// @size image.width, height
/// @keeps opaque gray
Pixel enlarge_down(Image image, Here here, int factor, float spacing)
{
  int row = (int)(here.y * spacing);
  int beyond = (int)here.y - row * factor;
  return mix_pixels(fetch_row(image, row + 1), fetch_row(image, beyond > 0 ? row + 2 : row + 1),
                    (float)beyond * spacing);
}
