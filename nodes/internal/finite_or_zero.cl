/// Finite or Zero
/// Turns NaN and infinity into 0, as a Fourier transform would spread them over every pixel.
/// @keeps opaque gray
/// @keywords fft
float finite_part(float c)
{
  return fabs(c) <= FLT_MAX ? c : 0.0f;
}

Pixel finite_or_zero(Pixel image)
{
  return rgba(finite_part(image.r), finite_part(image.g), finite_part(image.b),
              finite_part(image.a));
}
