/// Window Across
/// Joins the pixels within a small radius, in one direction.
/// @param radius 1 range(0, 8) unit(px)
/// @param join "mean" choices("sum", "mean", "min", "max")
/// @let weight = join == "mean" ? 1 / (2 * radius + 1) : 1
/// @reach radius, 0
/// @taps 2 * radius + 1
/// @keeps opaque gray
Pixel window_across(Pixel so_far, int tap, Image image, int radius, int join, float weight)
{
  Pixel p = near(image, tap - radius, 0);
  if (join == JOIN_MEAN)
    return add_weighted(so_far, p, weight);
  return tap == 0 ? p : join_all(join, so_far, p);
}
