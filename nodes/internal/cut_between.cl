/// Cut Between
/// A rectangle that may start between pixels, and is transparent where it leaves the picture.
/// @param x 0
/// @param y 0
/// @param width 1 integer range(1, 1048576)
/// @param height 1 integer range(1, 1048576)
/// @size width, height
/// @keeps gray
Pixel cut_between(Image image, Here here, float x, float y)
{
  return sample(image, here.x + x, here.y + y);
}
