/// Mix Toward
/// Moves a running value part of the way to a new one.
/// @param share 0.5
/// @keeps-first opaque
Pixel mix_toward(Pixel image, Pixel running, float share)
{
  return unpremultiplied(mix_pixels(premultiplied(running), premultiplied(image), share));
}
