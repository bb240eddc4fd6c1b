/// Spread Blocks
/// Makes each pixel a square of side `size`.
/// @param size 1 integer range(1, 4096)
/// @param width 1 integer range(1, 1048576)
/// @param height 1 integer range(1, 1048576)
/// @let step = 1 / size
/// @size width, height
/// @keeps opaque gray
Pixel spread_blocks(Image image, Here here, float step)
{
  return fetch(image, (int)(here.x * step), (int)(here.y * step));
}
