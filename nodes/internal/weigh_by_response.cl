/// Weigh by Response
/// Multiplies the result of real_fft by a picture that is laid out like a spectrum.
/// @input response optional
/// @param rows false "Each row was transformed by itself"
/// @keeps-first opaque gray
/// @keywords fft
float gain_of_pixel(Image response, int x, int y)
{
  Pixel p = fetch(response, x, y);
  return luma(p) * p.a;
}

// Bilinear, with pixels at whole numbers.
float gain_at(Image response, float x, float y)
{
  float left = floor(x), top = floor(y);
  int i = (int)left, j = (int)top;
  return lerp(
      lerp(gain_of_pixel(response, i, j), gain_of_pixel(response, i + 1, j), x - left),
      lerp(gain_of_pixel(response, i, j + 1), gain_of_pixel(response, i + 1, j + 1), x - left),
      y - top);
}

Pixel weigh_by_response(Pixel image, Image response, Here here, bool rows)
{
  float width = (float)response.width, height = (float)response.height;
  float x = floor(0.5f * width);
  float y = rows ? here.y * height / here.height - 0.5f : floor(0.5f * height);
  float dx = width * frequency_across(here.x, here.width);
  float dy = rows ? 0.0f : height * frequency_down(here.y, here.height);
  // A frequency and its opposite are one wave, so they get one gain. The highest one across
  // is its own opposite, so there the sign of the one down means nothing.
  dy = here.x > here.width - 2.0f ? fabs(dy) : dy;
  float gain = 0.5f * (gain_at(response, x + dx, y + dy) + gain_at(response, x - dx, y - dy));
  return add_weighted(transparent(), image, gain);
}
