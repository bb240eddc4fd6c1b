/// Weigh Window
/// The work of convolve, whose parameter 'kernel' has a name that OpenCL keeps for itself.
/// @param weights [1]
/// @param n_columns 1 range(1, 4095)
/// @let n_rows = weights.length / n_columns
/// @require n_columns % 2 == 1 "'width' must be odd"
/// @require n_rows == floor(n_rows) "the length of 'kernel' must be a multiple of 'width'"
/// @require n_rows % 2 == 1 "'kernel' must have an odd number of rows of 'width' weights"
/// @reach (n_columns - 1) / 2, (n_rows - 1) / 2
/// @taps weights.length
/// @keeps opaque gray
Pixel weigh_window(Pixel so_far, int tap, Image image, Table weights, int n_columns, int n_rows)
{
  Pixel p = near(image, tap % n_columns - n_columns / 2, tap / n_columns - n_rows / 2);
  Pixel sum = add_weighted(so_far, p, entry(weights, tap));
  return rgba(sum.r, sum.g, sum.b, near(image, 0, 0).a);
}
