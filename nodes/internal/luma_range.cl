/// Luma Range
/// The least, greatest and mean luma.
/// @reduce min max mean
/// @numbers low high mean
/// @makes opaque gray
Pixel luma_range(Pixel image)
{
  float y = luma(image);
  return rgba(y, y, y, 1.0f);
}
