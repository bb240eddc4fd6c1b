/// Follow Tile Curves
/// Gives each pixel the luma that the curves of the four nearest tiles make of it.
/// @param columns 8 range(1, 64)
/// @param rows 8 range(1, 64)
/// @param tile_width 32 integer range(1, inf)
/// @param tile_height 32 integer range(1, inf)
/// @let across = 1 / tile_width
/// @let down = 1 / tile_height
/// @size image.width, image.height
/// @keeps-first opaque gray
Pixel follow_tile_curves(Pixel image, Image curves, Here here, int columns, int rows, float across,
                         float down)
{
  float u = fmax((here.x - 0.5f) * across - 0.5f, 0.0f);
  float v = fmax((here.y - 0.5f) * down - 0.5f, 0.0f);
  int left = min((int)u, columns - 1), right = min(left + 1, columns - 1);
  int top = min((int)v, rows - 1), bottom = min(top + 1, rows - 1);

  float y = luma(image), t = u - (float)left;
  float upper = lerp(tally_curve(curves, top * columns + left, y),
                     tally_curve(curves, top * columns + right, y), t);
  float lower = lerp(tally_curve(curves, bottom * columns + left, y),
                     tally_curve(curves, bottom * columns + right, y), t);
  return tally_add_luma(image, lerp(upper, lower, v - (float)top) - y);
}
