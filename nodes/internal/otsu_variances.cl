/// Otsu Variances
/// For the cut above each level, the variance between the two sides, times a constant (Otsu, 1979).
/// @size counts.width, 1
/// @makes opaque gray
Pixel otsu_variances(Image counts, Here here)
{
  // Whole numbers, since neighboring cuts differ by less than sums of floats would lose.
  ulong total = 0, total_sum = 0, dark = 0, dark_sum = 0;
  READS_AHEAD
  for (int i = 0; i < TALLY_LEVELS; i++) {
    uint count = (uint)tally_entry(counts, 0, i), if_dark = i <= (int)here.x ? count : 0;
    total += count;
    total_sum += (ulong)count * (uint)i;
    dark += if_dark;
    dark_sum += (ulong)if_dark * (uint)i;
  }
  float n_dark = (float)dark, n_bright = (float)(total - dark);
  float gap = (float)(total_sum - dark_sum) / n_bright - (float)dark_sum / n_dark;
  float variance = dark > 0 && dark < total ? n_dark * n_bright * gap * gap : 0.0f;
  return rgba(variance, variance, variance, 1.0f);
}
