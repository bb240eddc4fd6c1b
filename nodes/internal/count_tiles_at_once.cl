/// Count Tiles at Once
/// Counts luma in 256 levels for each tile of a grid, with a work-item for each pixel.
/// @param columns 8 range(1, 64)
/// @param rows 8 integer range(1, 64)
/// @param tile_width 32 range(1, inf)
/// @param tile_height 32 range(1, inf)
/// @size columns * tile_width, rows * tile_height
/// @bins 256 * columns * rows
Pixel count_tiles_at_once(Image image, Here here, int columns, int tile_width, int tile_height)
{
  int x = (int)here.x, y = (int)here.y, tile = y / tile_height * columns + x / tile_width;
  float level = tally_mirrored_level(image, x, y);
  return tally_in_red(level == TALLY_NONE ? level : (float)(tile * TALLY_LEVELS) + level);
}
