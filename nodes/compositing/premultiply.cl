/// Premultiply
/// Multiplies red, green and blue by alpha, so that hidden color has no weight in a sum.
/// @keywords associate alpha
/// @skips opaque
/// @keeps gray
Pixel premultiply(Pixel image)
{
  return premultiplied(image);
}
