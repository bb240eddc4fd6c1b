/// Gaussian Across
/// One direction of a Gaussian blur.
/// @param sigma 2 range(0, 8) unit(px)
/// @let radius = ceil(3.15 * sigma - 0.5)
/// @table weights 2 * radius + 1
/// @reach radius, 0
/// @taps 2 * radius + 1
/// @keeps opaque gray

float weights_entry(int i, float sigma, int radius)
{
  return gaussian_weight(i - radius, sigma, radius);
}

Pixel gaussian_across(Pixel so_far, int tap, Image image, Table weights, int radius)
{
  return add_weighted(so_far, near(image, tap - radius, 0), entry(weights, tap));
}
