/// Real FFT
/// The Fourier transform of each channel, leaving out the last two columns. Columns 2k and 2k + 1
/// of the result are the real and imaginary parts of frequency k across. The negative frequencies
/// across mirror these and are left out. The alpha of an opaque picture means nothing here.
/// @param rows false "Transform each row by itself"
/// @host VkFFT real
/// @keeps opaque gray
/// @keywords fft
Pixel real_fft(Pixel image, bool rows)
{
  return image;
}
