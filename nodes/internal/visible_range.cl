/// Visible Range
/// The least and greatest of red, green and blue, among pixels that are finite and not transparent.
/// @reduce min max
/// @numbers low high
Pixel visible_range(Pixel image)
{
  bool counts = image.a > 0.0f && is_finite(image.r + image.g + image.b);
  float low = fmin(image.r, fmin(image.g, image.b)), high = fmax(image.r, fmax(image.g, image.b));
  return rgba(counts ? low : INFINITY, counts ? high : -INFINITY, 0.0f, 0.0f);
}
