/// Flow Luma
/// The luma of a picture over black.
/// @makes opaque gray
Pixel flow_luma(Pixel image)
{
  float y = luma(image) * image.a;
  return rgba(y, y, y, 1.0f);
}
