/// Distance Down
/// The distance to the nearest black pixel in the same column, or else the width plus the height:
/// one sweep down, and one back up.
/// @param level 0.5
/// @work image.width, 1
/// @taps 2 * image.height
/// @makes opaque gray
Pixel distance_down(Pixel so_far, int tap, Canvas out, Image image, float level)
{
  bool downward = tap < image.height;
  int y = downward ? tap : 2 * image.height - 1 - tap;
  float far = (float)(image.width + image.height);
  float own = luma(fetch_row(image, y)) > level ? far : 0.0f, earlier = get_row(out, y).r;
  float least = fmin(downward ? own : earlier, tap == 0 ? far : so_far.r + 1.0f);
  Pixel result = rgba(least, least, least, 1.0f);
  put_row(out, y, result);
  return result;
}
