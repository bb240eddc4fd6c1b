/// Plot Counts
/// Draws each color's counts as bars in that color.
/// @param tallest 1
/// @param width 512 integer range(1, 65536)
/// @param height 256 integer range(1, 65536)
/// @size width, height
/// @makes opaque
Pixel plot_counts(Image counts, Here here, float tallest)
{
  Pixel bar = fetch(counts, (int)(here.x * (float)counts.width / here.width), 0);
  float level = (1.0f - here.y / here.height) * tallest;
  return rgba(bar.r > level, bar.g > level, bar.b > level, 1.0f);
}
