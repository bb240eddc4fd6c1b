/// Sweep Across
/// What sweep_down does, along each row.
/// @param radius 16 range(0, 4096) unit(px)
/// @param join "mean" choices("sum", "mean", "min", "max")
/// @let weight = join == "mean" ? 1 / (2 * radius + 1) : 1
/// @work image.width / (2 * radius + 1), image.height
/// @keeps opaque gray

Pixel weighted(Image image, int x, int y, float weight)
{
  return add_weighted(transparent(), fetch(image, x, y), weight);
}

void sweep_across(Canvas out, Image image, Here here, int radius, int join, float weight)
{
  int first = (int)here.x * (2 * radius + 1), last = first + 2 * radius, y = (int)here.y;
  Joins joins = {join, join, join, join};

  Pixel part = neutral_pixel(joins);
  for (int x = last; x >= first; x--) {
    part = join_pixels(joins, part, weighted(image, x - radius, y, weight));
    put(out, x, y, part);
  }
  part = neutral_pixel(joins);
  for (int x = first + 1; x <= min(last, out.width - 1); x++) {
    part = join_pixels(joins, part, weighted(image, x + radius, y, weight));
    put(out, x, y, join_pixels(joins, get(out, x, y), part));
  }
}
