/// Solid
/// Fills the picture with one color.
/// @param color [0.5, 0.5, 0.5] slider(0, 1) "Red, green, blue and, if given, alpha"
/// @opaque-if color.alpha == 1
/// @example color=[0.1, 0.4, 0.9]
/// @keywords constant, fill, flat color, background
Pixel solid(Color color)
{
  return color;
}
