/// Luma Variance
/// Taken about the mean in a second pass, since a sum of squares loses a faint texture to rounding.
/// A pixel that is not finite adds 0.
/// @param mean 0
/// @reduce mean
/// @numbers variance
/// @makes opaque gray
Pixel luma_variance(Pixel image, float mean)
{
  float distance = luma(image) - mean, square = is_finite(distance) ? distance * distance : 0.0f;
  return rgba(square, square, square, 1.0f);
}
