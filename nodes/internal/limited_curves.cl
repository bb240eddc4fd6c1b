/// Limited Curves
/// An equalizing curve for each tile's counts. What a level holds beyond `limit` times the average
/// is shared out among all levels, in whole pixels (Zuiderveld, 1994).
/// @param limit 2 range(0.1, 256)
/// @work counts.width / 32, 1
/// @makes opaque gray

// A cell makes this many levels of a curve, as in @work.
#define PART 32

void limited_curves(Canvas out, Image counts, Here here, float limit)
{
  int tile = (int)here.x * PART / TALLY_LEVELS, first = (int)here.x * PART % TALLY_LEVELS;
  int total = 0, excess = 0, sum = 0;
  READS_AHEAD
  for (int i = 0; i < TALLY_LEVELS; i++)
    total += (int)tally_entry(counts, tile, i);
  int most = max((int)(limit * (float)total / TALLY_LEVELS), 1);
  READS_AHEAD
  for (int i = 0; i < TALLY_LEVELS; i++) {
    int count = (int)tally_entry(counts, tile, i);
    excess += max(count - most, 0);
    sum += i < first ? min(count, most) : 0;
  }

  int share = excess / TALLY_LEVELS, rest = excess % TALLY_LEVELS;
  int spacing = TALLY_LEVELS / max(rest, 1);
  ROLLED
  for (int i = first; i < first + PART; i++) {
    sum += min((int)tally_entry(counts, tile, i), most);
    float with_excess = (float)(sum + share * (i + 1) + min(i / spacing + 1, rest));
    float value = total > 0 ? with_excess / (float)total : (float)i / 255.0f;
    put(out, tile * TALLY_LEVELS + i, 0, rgba(value, value, value, 1.0f));
  }
}
