/// Turn Upright
/// Applies an EXIF orientation.
/// @param orientation 1 integer range(1, 8)
/// @let swap = orientation >= 5
/// @let mirror_x = orientation == 2 || orientation == 3 || orientation >= 7
/// @let mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
/// @size swap ? image.height : image.width, swap ? image.width : image.height
/// @keeps opaque gray
Pixel turn_upright(Image image, Here here, bool swap, bool mirror_x, bool mirror_y)
{
  int x = (int)(swap ? here.y : here.x), y = (int)(swap ? here.x : here.y);
  return fetch(image, mirror_x ? image.width - 1 - x : x, mirror_y ? image.height - 1 - y : y);
}
