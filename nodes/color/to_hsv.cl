/// To HSV
/// Puts hue, saturation and value in the red, green and blue channels. Hue runs from 0 to 1, from
/// red through green and blue, and is 0 for a gray.
/// @keywords HSB, hue, saturation, value, color space, convert
/// @keeps opaque
Pixel to_hsv(Pixel image)
{
  float r = image.r, g = image.g, b = image.b;
  float value = fmax(r, fmax(g, b)), spread = value - fmin(r, fmin(g, b));
  float nearest = value == r ? (g < b ? 1.0f : 0.0f) : value == g ? 1.0f / 3.0f : 2.0f / 3.0f;
  float lean = value == r ? g - b : value == g ? b - r : r - g;
  return rgba(spread > 0.0f ? nearest + lean / (6.0f * spread) : 0.0f,
              value != 0.0f ? spread / value : 0.0f, value, image.a);
}
