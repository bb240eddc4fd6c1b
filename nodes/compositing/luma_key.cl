/// Luma Key
/// Makes the dark parts of the picture transparent, or the bright ones.
/// @param level 0.1 slider(0, 1) "The luma up to which the picture vanishes"
/// @param softness 0.1 range(0, 1) "How much further it is partly transparent"
/// @param invert false "Remove what is brighter than the level instead"
/// @example level=0.4
/// @keywords keyer, remove black, remove white, matte
/// @keeps gray
Pixel luma_key(Pixel image, float level, float softness, bool invert)
{
  float excess = invert ? level - luma(image) : luma(image) - level;
  return rgba(image.r, image.g, image.b, image.a * soft_rise(excess, softness));
}
