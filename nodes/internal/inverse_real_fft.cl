/// Inverse Real FFT
/// Undoes real_fft. The last two columns of the result mean nothing.
/// @param rows false "Transform each row by itself"
/// @host VkFFT real_inverse
/// @keeps opaque gray
/// @keywords fft
Pixel inverse_real_fft(Pixel image, bool rows)
{
  return image;
}
