/// Any Channel Above
/// White where red, green or blue is above a level, and black elsewhere.
/// @param level 0.1
/// @makes opaque gray
Pixel any_channel_above(Pixel image, float level)
{
  float on = fmax(image.r, fmax(image.g, image.b)) > level ? 1.0f : 0.0f;
  return rgba(on, on, on, 1.0f);
}
