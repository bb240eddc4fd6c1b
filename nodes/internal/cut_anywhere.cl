/// Cut Anywhere
/// A rectangle that is transparent where it leaves the picture.
/// @param x 0
/// @param y 0
/// @param width 1 integer range(1, 1048576)
/// @param height 1 integer range(1, 1048576)
/// @size width, height
/// @keeps gray
Pixel cut_anywhere(Image image, Here here, int x, int y)
{
  int column = (int)here.x + x, row = (int)here.y + y;
  return has_pixel(image, column, row) ? fetch(image, column, row) : transparent();
}
