/// Follow Luma Curve
/// Moves the luma toward what a curve of 256 levels makes of it.
/// @param amount 1 range(0, 1)
/// @size image.width, image.height
/// @keeps-first opaque gray
Pixel follow_luma_curve(Pixel image, Image curve, float amount)
{
  float y = luma(image);
  return tally_add_luma(image, (tally_curve(curve, 0, y) - y) * amount);
}
