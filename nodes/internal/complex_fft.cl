/// Complex FFT
/// The Fourier transform of each channel. Before and after, each two columns are the real and
/// imaginary parts of one number. The alpha of an opaque picture means nothing here.
/// @param rows false "Transform each row by itself"
/// @host VkFFT complex
/// @keeps opaque gray
/// @keywords fft
Pixel complex_fft(Pixel image, bool rows)
{
  return image;
}
