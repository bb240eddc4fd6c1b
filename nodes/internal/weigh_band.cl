/// Weigh Band
/// Multiplies the result of real_fft by a Butterworth response.
/// @param rows false "Each row was transformed by itself"
/// @param from 0 range(0, 1) "Lower frequencies are removed; 0 removes none"
/// @param to 0 range(0, 1) "Higher frequencies are removed; 0 removes none"
/// @param order 2 range(1, 32) "How steep the slopes are"
/// @keeps opaque gray
/// @keywords fft
float low_pass(float squared, float cutoff, float order)
{
  float octaves = order * log2(fmax(squared / fmax(cutoff * cutoff, 1e-12f), 1e-30f));
  return 1.0f / (1.0f + exp2(fmin(fmax(octaves, -60.0f), 60.0f)));
}

Pixel weigh_band(Pixel image, Here here, bool rows, float from, float to, float order)
{
  float across = frequency_across(here.x, here.width);
  float down = rows ? 0.0f : frequency_down(here.y, here.height);
  float squared = across * across + down * down;
  float gain = (from > 0.0f ? 1.0f - low_pass(squared, from, order) : 1.0f) *
               (to > 0.0f ? low_pass(squared, to, order) : 1.0f);
  return add_weighted(transparent(), image, gain);
}
