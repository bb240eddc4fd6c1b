/// Unpremultiply
/// Divides red, green and blue by alpha, giving straight alpha again.
/// @keywords straight alpha, unassociate
/// @skips opaque
/// @keeps gray
Pixel unpremultiply(Pixel image)
{
  return unpremultiplied(image);
}
