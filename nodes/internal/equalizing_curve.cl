/// Equalizing Curve
/// For each level, the part of the pixels that are no brighter, leaving out the darkest level in
/// use so that it becomes black. With only one level in use, the curve changes nothing.
/// @size counts.width, 1
/// @makes opaque gray
Pixel equalizing_curve(Image counts, Here here)
{
  int level = (int)here.x;
  float up_to_here = 0.0f, total = 0.0f;
  bool past_darkest = false;
  READS_AHEAD
  for (int i = 0; i < TALLY_LEVELS; i++) {
    float count = tally_entry(counts, 0, i);
    total += past_darkest ? count : 0.0f;
    up_to_here = i == level ? total : up_to_here;
    past_darkest |= count > 0.0f;
  }
  float value = total > 0.0f ? up_to_here / total : (float)level / 255.0f;
  return rgba(value, value, value, 1.0f);
}
