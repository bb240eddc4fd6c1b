/// Color Range
/// Makes a mask that is white where the picture is near one color, and black elsewhere.
/// @param color [1, 0, 0] slider(0, 1) "The color to find"
/// @param tolerance 0.3 range(0, 2) slider(0, 1) "The distance in RGB up to which the mask is white"
/// @param softness 0.2 range(0, 2) slider(0, 1) "How much further it fades to black"
/// @param brightness 1 range(0, 1) "How much a difference in luma counts; less finds the color in shade too"
/// @example color=[0.9, 0.2, 0.1], tolerance=0.4
/// @keywords select by color, color mask, in range, qualifier, segment
/// @keeps opaque
/// @makes gray
Pixel color_range(Pixel image, Color color, float tolerance, float softness, float brightness)
{
  float excused = (luma(image) - luma(color)) * (1.0f - brightness);
  float r = image.r - color.r - excused, g = image.g - color.g - excused,
        b = image.b - color.b - excused;
  float mask = 1.0f - soft_rise(sqrt(r * r + g * g + b * b) - tolerance, softness);
  return rgba(mask, mask, mask, image.a);
}
