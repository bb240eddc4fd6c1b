/// Count Visible Colors
/// Counts red, green and blue in 256 levels from `low` to `high`.
/// @param low 0
/// @param high 1
/// @let scale = high > low ? 1 / (high - low) : 0
/// @bins 256
Pixel count_visible_colors(Pixel image, float low, float scale)
{
  return rgba(tally_level((image.r - low) * scale, image.a),
              tally_level((image.g - low) * scale, image.a),
              tally_level((image.b - low) * scale, image.a), TALLY_NONE);
}
