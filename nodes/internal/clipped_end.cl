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

float weighed_count(Image counts, int level, Pixel weights)
{
  Pixel count = fetch(counts, level, 0);
  return count.r * weights.r + count.g * weights.g + count.b * weights.b;
}

// As a part of the way from the first level to the last.
float find_end(Image counts, Pixel weights, float clip, bool from_top)
{
  float total = 0.0f, passed = 0.0f;
  for (int i = 0; i < counts.width; i++)
    total += weighed_count(counts, i, weights);
  int skipped = 0;
  for (int i = 0; i < counts.width - 1; i++) {
    passed += weighed_count(counts, from_top ? counts.width - 1 - i : i, weights);
    skipped += passed * 100.0f <= clip * total;
  }
  return (float)(from_top ? counts.width - 1 - skipped : skipped) / 255.0f;
}

Pixel clipped_end(Image counts, float low, float high, float clip, bool per_channel, bool from_top)
{
  float others = per_channel ? 0.0f : 1.0f;
  float red = find_end(counts, rgba(1.0f, others, others, 0.0f), clip, from_top);
  float green = find_end(counts, rgba(others, 1.0f, others, 0.0f), clip, from_top);
  float blue = find_end(counts, rgba(others, others, 1.0f, 0.0f), clip, from_top);
  return rgba(lerp(low, high, red), lerp(low, high, green), lerp(low, high, blue), 1.0f);
}
