/// Clipped End
/// The value of each color, or of all three together, with `clip` percent of the counts beyond it.
/// @param low 0 "The value of the first level"
/// @param high 1 "The value of the last level"
/// @param clip 0 range(0, 49)
/// @param per_channel false
/// @param from_top false
/// @size 1, 1
/// @numbers red green blue
/// @makes opaque

Pixel count_at(Image counts, int level, bool per_channel)
{
  Pixel count = fetch(counts, level, 0);
  float all = count.r + count.g + count.b;
  return per_channel ? count : rgba(all, all, all, 0.0f);
}

float value_after(float skipped, float low, float high, bool from_top)
{
  return lerp(low, high, (from_top ? 255.0f - skipped : skipped) / 255.0f);
}

Pixel clipped_end(Image counts, float low, float high, float clip, bool per_channel, bool from_top)
{
  const int last = TALLY_LEVELS - 1;
  Pixel total = transparent(), passed = transparent(), skipped = transparent();
  READS_AHEAD
  for (int i = 0; i <= last; i++)
    total = add_weighted(total, count_at(counts, i, per_channel), 1.0f);
  READS_AHEAD
  for (int i = 0; i < last; i++) {
    passed = add_weighted(passed, count_at(counts, from_top ? last - i : i, per_channel), 1.0f);
    skipped.r += (float)(passed.r * 100.0f <= clip * total.r);
    skipped.g += (float)(passed.g * 100.0f <= clip * total.g);
    skipped.b += (float)(passed.b * 100.0f <= clip * total.b);
  }
  return rgba(value_after(skipped.r, low, high, from_top),
              value_after(skipped.g, low, high, from_top),
              value_after(skipped.b, low, high, from_top), 1.0f);
}
