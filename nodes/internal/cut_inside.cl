/// Cut Inside
/// A rectangle that lies wholly inside the picture.
/// @param x 0
/// @param y 0
/// @param width 1 integer range(1, 1048576)
/// @param height 1 integer range(1, 1048576)
/// @size width, height
/// @keeps opaque gray
Pixel cut_inside(Image image, Here here, int x, int y)
{
  return fetch(image, (int)here.x + x, (int)here.y + y);
}
