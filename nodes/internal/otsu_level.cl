/// Otsu Level
/// The first cut between two levels that has the greatest of otsu_variances.
/// @size 1, 1
/// @numbers level
/// @makes opaque gray
Pixel otsu_level(Image variances)
{
  float greatest = 0.0f;
  int best = 0;
  READS_AHEAD
  for (int i = 0; i < TALLY_LEVELS; i++) {
    float variance = tally_entry(variances, 0, i);
    best = variance > greatest ? i : best;
    greatest = fmax(variance, greatest);
  }
  float level = ((float)best + 0.5f) / 255.0f;
  return rgba(level, level, level, 1.0f);
}
