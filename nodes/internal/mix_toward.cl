/// Mix Toward
/// Moves a running value part of the way to a new one. One that is not finite starts afresh.
/// @param share 0.5
/// @keeps-first opaque
Pixel mix_toward(Pixel image, Pixel running, float share)
{
  running = is_finite(running.r + running.g + running.b + running.a) ? running : image;
  return unpremultiplied(mix_pixels(premultiplied(running), premultiplied(image), share));
}
