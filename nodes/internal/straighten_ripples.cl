/// Straighten Ripples
/// Like unpremultiply, for an alpha that ripples around 0 and 1 after a Fourier transform.
/// @skips opaque
/// @keeps gray
/// @keywords fft
Pixel straighten_ripples(Pixel image)
{
  // Dividing by less would only magnify the ripples.
  float scale = 1.0f / fmax(image.a, 1.0f / 256.0f);
  return rgba(image.r * scale, image.g * scale, image.b * scale, saturate(image.a));
}
