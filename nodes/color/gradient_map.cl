/// Gradient Map
/// Colors a picture by its luma, from a row of evenly spaced colors.
/// @param colors [0, 0, 0.2, 0.8, 0.2, 0.3, 1, 1, 0.7] slider(0, 1)
///   "Red, green and blue of each color, from the one for black to the one for white"
/// @require colors.length > 0 && colors.length % 3 == 0 "'colors' takes three numbers a color"
/// @example colors=[0, 0, 0, 0.5, 0, 0.6, 1, 0.5, 0, 1, 1, 0.8]
/// @keywords false color, colormap, heat map, duotone, palette, color ramp
/// @keeps opaque
Pixel gradient_map(Pixel image, Table colors)
{
  int last = max(colors.length / 3 - 1, 0);
  float at = saturate(luma(image)) * (float)last;
  int from = 3 * (int)at, to = min(from + 3, 3 * last);
  float t = at - (float)(int)at;
  return rgba(lerp(entry(colors, from), entry(colors, to), t),
              lerp(entry(colors, from + 1), entry(colors, to + 1), t),
              lerp(entry(colors, from + 2), entry(colors, to + 2), t), image.a);
}
