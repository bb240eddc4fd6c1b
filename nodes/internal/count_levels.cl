/// Count Levels
/// Counts red, green, blue and, in the place of alpha, luma. Values beyond 0 and 1 go to the ends,
/// and NaN is left out.
/// @param bins 256 range(1, 65536)
/// @bins bins

float bin_of(float value, int bins)
{
  return value == value ? fmin(saturate(value) * (float)bins, (float)(bins - 1)) : TALLY_NONE;
}

Pixel count_levels(Pixel image, int bins)
{
  return rgba(bin_of(image.r, bins), bin_of(image.g, bins), bin_of(image.b, bins),
              bin_of(luma(image), bins));
}
