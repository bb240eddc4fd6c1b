/// Luma Range
/// The least and greatest luma among finite pixels, and their mean as `total` / `share`.
/// @reduce min max mean mean
/// @numbers low high total share
Pixel luma_range(Pixel image)
{
  float y = luma(image);
  return is_finite(y) ? rgba(y, y, y, 1.0f) : rgba(INFINITY, -INFINITY, 0.0f, 0.0f);
}
