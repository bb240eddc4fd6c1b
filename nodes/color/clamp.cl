/// Clamp
/// Limits red, green and blue to a range.
/// @param low 0 slider(0, 1) "The smallest value let through"
/// @param high 1 slider(0, 1) "The largest value let through"
/// @example low=0.2, high=0.8
/// @keywords clip, limit
/// @keeps opaque gray
Pixel clamp(Pixel image, float low, float high)
{
  return rgba(fmin(fmax(image.r, low), high), fmin(fmax(image.g, low), high),
              fmin(fmax(image.b, low), high), image.a);
}
