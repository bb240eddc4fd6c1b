/// Threshold
/// Gives white where the luma is above a level, and black elsewhere.
/// @param level 0.5 slider(0, 1) "The luma that divides black from white"
/// @example level=0.4
/// @keywords binarize, black and white, mask
/// @keeps opaque
/// @makes gray
Pixel threshold(Pixel image, float level)
{
  float y = luma(image) > level ? 1.0f : 0.0f;
  return rgba(y, y, y, image.a);
}
