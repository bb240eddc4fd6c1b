/// Stretch Between
/// Takes each color's `low` to 0 and its `high` to 1, unless there is nothing between them.
/// @param low [0, 0, 0]
/// @param high [1, 1, 1]
/// @keeps opaque

float stretch(float value, float low, float high)
{
  float stretched = saturate((value - low) * (1.0f / (high - low)));
  return high > low ? stretched : value;
}

Pixel stretch_between(Pixel image, Color low, Color high)
{
  return rgba(stretch(image.r, low.r, high.r), stretch(image.g, low.g, high.g),
              stretch(image.b, low.b, high.b), image.a);
}
