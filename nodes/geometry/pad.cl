/// Pad
/// Adds a border around the picture.
/// @param left 16 range(0, 65536) slider(0, 500) unit(px) "Columns added on the left"
/// @param top left range(0, 65536) slider(0, 500) unit(px) "Rows added above; by default as on the left"
/// @param right left integer range(0, 65536) slider(0, 500) unit(px) "Columns added on the right; by default as on the left"
/// @param bottom top integer range(0, 65536) slider(0, 500) unit(px) "Rows added below; by default as above"
/// @param mode "color" choices("color", "edge", "mirror", "wrap") "Fill with a color, the edge pixel, the mirror image, or the opposite side"
/// @param color [0, 0, 0, 0] slider(0, 1) "The border in color mode"
/// @size left + image.width + right, top + image.height + bottom
/// @opaque-if mode != "color" || color.alpha == 1
/// @example left=24, mode="mirror"
/// @keywords border, margin, extend, canvas size, letterbox, tile

int folded(int i, int size, int mode)
{
  return mode == MODE_MIRROR ? mirrored_index(i, size)
         : mode == MODE_WRAP ? wrapped_index(i, size)
                             : i;
}

Pixel pad(Image image, Here here, int left, int top, int mode, Color color)
{
  int x = (int)here.x - left, y = (int)here.y - top;
  Pixel p = fetch(image, folded(x, image.width, mode), folded(y, image.height, mode));
  return mode == MODE_COLOR && !has_pixel(image, x, y) ? color : p;
}
