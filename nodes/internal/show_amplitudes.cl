/// Show Amplitudes
/// The size of each number of complex_fft, with frequency 0 moved to the middle.
/// @param rows false "Each row was transformed by itself"
/// @param linear false "Give the amplitude itself"
/// @param decibels 100 range(1, 200) "From black to white"
/// @size image.width / 2, image.height
/// @let scale = 2 / (image.width * (rows ? 1 : image.height))
/// @makes opaque gray
/// @keywords fft
#define DECIBELS_PER_DOUBLING 3.0103f

int from_middle(int i, int size)
{
  i -= size >> 1;
  return i < 0 ? i + size : i;
}

Pixel show_amplitudes(Image image, Here here, bool rows, bool linear, float decibels, float scale)
{
  int x = 2 * from_middle((int)here.x, image.width >> 1);
  int y = rows ? (int)here.y : from_middle((int)here.y, image.height);
  float re = fetch(image, x, y).r * scale, im = fetch(image, x + 1, y).r * scale;
  float energy = re * re + im * im;
  float level = saturate(1.0f + DECIBELS_PER_DOUBLING * log2(fmax(energy, 1e-30f)) / decibels);
  float v = linear ? sqrt(energy) : level;
  return rgba(v, v, v, 1.0f);
}
