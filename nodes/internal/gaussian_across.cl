/// Gaussian Across
/// One direction of a Gaussian blur.
/// @param sigma 2 range(0, 8) unit(px)
/// @let radius = ceil(3.15 * sigma - 0.5)
/// @table weights radius + 1
/// @reach radius, 0
/// @taps radius + 1
/// @keeps opaque gray

// A tap takes a pixel from each side, so the first takes the center twice.
float weights_entry(int i, float sigma, int radius)
{
  return gaussian_weight(i, sigma, radius) * (i == 0 ? 0.5f : 1.0f);
}

Pixel gaussian_across(Pixel so_far, int tap, Image image, Table weights)
{
  Pixel pair = add_weighted(near(image, -tap, 0), near(image, tap, 0), 1.0f);
  return add_weighted(so_far, pair, entry(weights, tap));
}
