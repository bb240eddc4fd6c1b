/// From HSV
/// Makes a color of the hue, saturation and value in the red, green and blue channels. Hue goes
/// once around from 0 to 1, and wraps.
/// @keywords HSB, hue, saturation, value, color space, convert
/// @keeps opaque

// The channel whose own hue is `center`.
float channel(Pixel hsv, float center)
{
  float turns = hsv.r - center;
  float away = fabs(turns - floor(turns + 0.5f));
  return hsv.b - hsv.b * hsv.g * saturate(6.0f * away - 1.0f);
}

Pixel from_hsv(Pixel image)
{
  return rgba(channel(image, 0.0f), channel(image, 1.0f / 3.0f), channel(image, 2.0f / 3.0f),
              image.a);
}
