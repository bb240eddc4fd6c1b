/// Straighten Alpha
/// Like unpremultiply, but for a picture whose size changes from frame to frame.
/// @skips opaque
/// @keeps gray
Pixel straighten_alpha(Pixel image)
{
  return unpremultiplied(image);
}
