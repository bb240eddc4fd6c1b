/// Mirror Border
/// Sets the picture among its mirror images. Unlike pad, it takes a border of any width.
/// @param left 0
/// @param top 0
/// @param width 1 integer
/// @param height 1 integer
/// @size width, height
/// @keeps opaque gray
/// @keywords fft
Pixel mirror_border(Image image, Here here, int left, int top)
{
  return fetch(image, mirrored_index((int)here.x - left, image.width),
               mirrored_index((int)here.y - top, image.height));
}
