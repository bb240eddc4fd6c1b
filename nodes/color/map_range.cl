/// Map Range
/// Maps one range of values onto another along a straight line. Either may run backward. If the
/// first has no width, everything becomes to_low.
/// @param from_low 0 slider(-1, 1) "The value that becomes to_low"
/// @param from_high 1 slider(0, 2) "The value that becomes to_high"
/// @param to_low 0 slider(-1, 1) "The start of the new range"
/// @param to_high 1 slider(0, 2) "The end of the new range"
/// @param clip false "Hold the results within the new range"
/// @let scale = from_high == from_low ? 0 : 1 / (from_high - from_low)
/// @example from_low=0.2, from_high=0.8, clip=true
/// @keywords normalize, rescale, fit range, window
/// @keeps opaque gray

float map(float fraction, float low, float high, bool clip)
{
  return lerp(low, high, clip ? saturate(fraction) : fraction);
}

Pixel map_range(Pixel image, float from_low, float scale, float to_low, float to_high, bool clip)
{
  return rgba(map((image.r - from_low) * scale, to_low, to_high, clip),
              map((image.g - from_low) * scale, to_low, to_high, clip),
              map((image.b - from_low) * scale, to_low, to_high, clip), image.a);
}
