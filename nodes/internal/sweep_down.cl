/// Sweep Down
/// Joins the pixels within any radius, down each column, in three steps a pixel (the method of van
/// Herk, Gil and Werman). The windows of a block of 2 × radius + 1 rows all hold one row, its pivot.
/// A sweep up from there leaves each window's upper part, and a sweep down adds the lower.
/// @param radius 16 range(0, 4096) unit(px)
/// @param join "mean" choices("sum", "mean", "min", "max")
/// @let weight = join == "mean" ? 1 / (2 * radius + 1) : 1
/// @work image.width, image.height / (2 * radius + 1)
/// @taps 2 * radius + min(2 * radius + 1, image.height)
/// @keeps opaque gray
Pixel sweep_down(Pixel so_far, int tap, Canvas out, Image image, Here here, int radius, int join,
                 float weight)
{
  int side = 2 * radius + 1, pivot = (int)here.y * side + radius;
  bool upward = tap < side;
  int row = upward ? pivot - tap : pivot + tap - side + 1;
  Pixel p = add_weighted(transparent(), fetch_row(image, row), weight);
  Pixel part = tap == 0 || tap == side ? p : join_all(join, so_far, p);
  int y = upward ? row + radius : row - radius;
  Pixel whole = join_all(join, get_row(out, y), part);
  put_row(out, y, upward ? part : whole);
  return part;
}
