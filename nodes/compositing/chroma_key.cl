/// Chroma Key
/// Makes a green or blue screen transparent, and takes its tint off what remains. Grays, and hues
/// more than 45 degrees from the screen's, are left alone. Lay the result over a picture with blend.
/// @param color [0, 0.8, 0.1] slider(0, 1) "The color of the screen"
/// @param tolerance 0.6 range(0, 0.95) "How much paler or darker than that a color may be and still vanish"
/// @param softness 0.3 range(0, 1) "How much further colors are partly transparent, as hair is"
/// @param despill 1 range(0, 1) "How much of the screen's tint to remove"
/// @let fade = min(softness, 1 - tolerance)
/// @example color=[0, 1, 0], tolerance=0.5
/// @keywords green screen, blue screen, keyer, despill, spill, remove background

float blue_difference(Pixel p)
{
  return (p.b - luma(p)) * (1.0f / 1.8556f);
}

float red_difference(Pixel p)
{
  return (p.r - luma(p)) * (1.0f / 1.5748f);
}

// How much of the screen's chroma is in p: 1 for the screen, and 0 outside a right-angled wedge
// around its hue in the CbCr plane (Jack, Video Demystified, chapter 7).
float screen_share(Pixel p, Color screen)
{
  float cb = blue_difference(p), cr = red_difference(p);
  float key_cb = blue_difference(screen), key_cr = red_difference(screen);
  float along = cb * key_cb + cr * key_cr, aside = fabs(cb * key_cr - cr * key_cb);
  return fmax(along - aside, 0.0f) * (1.0f / fmax(key_cb * key_cb + key_cr * key_cr, 1e-6f));
}

Pixel chroma_key(Pixel image, Color color, float tolerance, float despill, float fade)
{
  float share = screen_share(image, color), spill = share * despill, gray = luma(color);
  return rgba(image.r - spill * (color.r - gray), image.g - spill * (color.g - gray),
              image.b - spill * (color.b - gray),
              image.a * soft_rise(1.0f - tolerance - share, fade));
}
