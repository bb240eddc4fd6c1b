/// Mean Along Line
/// Averages bilinear samples along a line, one in the middle of each piece of up to a pixel.
/// @param span 15 range(0, 1000) unit(px)
/// @param angle 0 unit(deg)
/// @let count = max(1, ceil(span))
/// @let weight = 1 / count
/// @let step_x = cos(radians(angle)) * span / count
/// @let step_y = sin(radians(angle)) * span / count
/// @reach count / 2
/// @taps count
/// @keeps opaque gray
Pixel mean_along_line(Pixel so_far, int tap, Image image, int count, float weight, float step_x,
                      float step_y)
{
  float steps = (float)tap - 0.5f * (float)(count - 1);
  // The limits keep a NaN from becoming an offset.
  float x = fmax(steps * step_x, -(float)count), y = fmax(steps * step_y, -(float)count);
  int left = (int)floor(x), top = (int)floor(y);
  float tx = x - (float)left, lower = (y - (float)top) * weight, upper = weight - lower;
  Pixel sum = add_weighted(so_far, near(image, left, top), (1.0f - tx) * upper);
  sum = add_weighted(sum, near(image, left + 1, top), tx * upper);
  sum = add_weighted(sum, near(image, left, top + 1), (1.0f - tx) * lower);
  return add_weighted(sum, near(image, left + 1, top + 1), tx * lower);
}
