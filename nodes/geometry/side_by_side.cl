/// Side by Side
/// Joins two pictures into one, pixel for pixel. The space that neither fills is transparent.
/// @input image "On the left, or on top"
/// @input other "On the right, or below"
/// @param vertical false "One above the other"
/// @param gap 0 integer range(0, 65536) slider(0, 100) unit(px) "The space between them"
/// @let other_x = vertical ? 0 : image.width + gap
/// @let other_y = vertical ? image.height + gap : 0
/// @size max(image.width, other_x + other.width), max(image.height, other_y + other.height)
/// @opaque-if gap == 0 && (vertical ? image.width == other.width : image.height == other.height)
/// @example gap=8
/// @keywords stack, hstack, vstack, concatenate, before and after, montage
/// @keeps gray
Pixel side_by_side(Image image, Image other, Here here, int other_x, int other_y)
{
  int x = (int)here.x, y = (int)here.y;
  if (has_pixel(image, x, y))
    return fetch(image, x, y);
  x -= other_x, y -= other_y;
  return has_pixel(other, x, y) ? fetch(other, x, y) : transparent();
}
