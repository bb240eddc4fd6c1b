/// Flip
/// Mirrors the picture, pixel for pixel.
/// @param horizontal true "Swap left and right"
/// @param vertical false "Swap top and bottom"
/// @example horizontal=true
/// @keywords mirror, flop, reflect, upside down
/// @specialize horizontal
/// @keeps opaque gray
Pixel flip(Image image, Here here, bool horizontal, bool vertical)
{
  int y = vertical ? image.height - 1 - (int)here.y : (int)here.y;
  return horizontal ? fetch(image, image.width - 1 - (int)here.x, y) : fetch_row(image, y);
}
