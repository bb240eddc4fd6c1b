/// Flow Luma
/// The luma of a picture over black. A pixel that is not finite is black too, as the pyramid would
/// spread it everywhere.
/// @makes opaque gray
Pixel flow_luma(Pixel image)
{
  float y = luma(image) * image.a;
  y = is_finite(y) ? y : 0.0f;
  return rgba(y, y, y, 1.0f);
}
