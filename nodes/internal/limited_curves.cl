/// Limited Curves
/// An equalizing curve for each tile's counts. What a level holds beyond `limit` times the average
/// is shared out among all levels, in whole pixels (Zuiderveld, 1994).
/// @param limit 2 range(0.1, 256)
/// @work counts.width / 256, 1
/// @makes opaque gray
void limited_curves(Canvas out, Image counts, Here here, float limit)
{
  int tile = (int)here.x, total = 0, excess = 0, sum = 0;
  ROLLED
  for (int i = 0; i < TALLY_LEVELS; i++)
    total += (int)tally_entry(counts, tile, i);
  int most = max((int)(limit * (float)total / TALLY_LEVELS), 1);
  ROLLED
  for (int i = 0; i < TALLY_LEVELS; i++)
    excess += max((int)tally_entry(counts, tile, i) - most, 0);

  int share = excess / TALLY_LEVELS, rest = excess % TALLY_LEVELS;
  int spacing = TALLY_LEVELS / max(rest, 1);
  ROLLED
  for (int i = 0; i < TALLY_LEVELS; i++) {
    sum += min((int)tally_entry(counts, tile, i), most) + share;
    float with_rest = (float)(sum + min(i / spacing + 1, rest));
    float value = total > 0 ? with_rest / (float)total : (float)i / 255.0f;
    put(out, tile * TALLY_LEVELS + i, 0, rgba(value, value, value, 1.0f));
  }
}
