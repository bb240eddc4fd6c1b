/// Shuffle Channels
/// Fills each channel from any channel of the picture, from its luma, or with 0 or 1.
/// @param r "r" choices("r", "g", "b", "a", "luma", "zero", "one") "What red becomes"
/// @param g "g" choices("r", "g", "b", "a", "luma", "zero", "one") "What green becomes"
/// @param b "b" choices("r", "g", "b", "a", "luma", "zero", "one") "What blue becomes"
/// @param a "a" choices("r", "g", "b", "a", "luma", "zero", "one") "What alpha becomes"
/// @example r="b", b="r"
/// @keywords swap, swizzle, reorder, BGR, copy channel

// The four parameters have the same choices.
float pick(Pixel p, int source)
{
  if (source == R_ZERO || source == R_ONE)
    return source == R_ONE ? 1.0f : 0.0f;
  return source == R_LUMA ? luma(p) : channel_by_number(p, source);
}

Pixel shuffle_channels(Pixel image, int r, int g, int b, int a)
{
  return rgba(pick(image, r), pick(image, g), pick(image, b), pick(image, a));
}
