/// Luma Variance
/// Taken about the mean in a second pass, since a sum of squares loses a faint texture to rounding.
/// @param mean 0
/// @reduce mean
/// @numbers variance
/// @makes opaque gray
Pixel luma_variance(Pixel image, float mean)
{
  float distance = luma(image) - mean, square = distance * distance;
  return rgba(square, square, square, 1.0f);
}
