/// Otsu Level
/// The first cut between two levels with the greatest variance between the two sides (Otsu, 1979).
/// @size 1, 1
/// @numbers level
/// @makes opaque gray
Pixel otsu_level(Image counts)
{
  // Whole numbers, since neighboring cuts differ by less than sums of floats would lose.
  long total = 0, total_sum = 0;
  for (int i = 0; i < counts.width; i++) {
    long count = (long)tally_entry(counts, 0, i);
    total += count;
    total_sum += count * i;
  }

  long dark = 0, dark_sum = 0;
  float greatest = 0.0f, level = 0.5f / 255.0f;
  for (int i = 0; i < counts.width; i++) {
    long count = (long)tally_entry(counts, 0, i);
    dark += count;
    dark_sum += count * i;
    float n_dark = (float)dark, n_bright = (float)(total - dark);
    float gap = (float)(total_sum - dark_sum) / n_bright - (float)dark_sum / n_dark;
    float variance = n_dark * n_bright * gap * gap;
    if (dark > 0 && dark < total && variance > greatest) {
      greatest = variance;
      level = ((float)i + 0.5f) / 255.0f;
    }
  }
  return rgba(level, level, level, 1.0f);
}
