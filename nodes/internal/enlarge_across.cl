/// Enlarge Across
/// Undoes the change of size of shrink_across, with straight lines between the columns.
/// @param factor 2 range(1, 256)
/// @param width 1 integer range(1, 1048576)
/// @let spacing = 1 / factor
/// @size width, image.height
/// @keeps opaque gray
Pixel enlarge_across(Image image, Here here, int factor, float spacing)
{
  int column = (int)(here.x * spacing), y = (int)here.y;
  int beyond = (int)here.x - column * factor;
  return mix_pixels(fetch(image, column + 1, y),
                    fetch(image, beyond > 0 ? column + 2 : column + 1, y), (float)beyond * spacing);
}
