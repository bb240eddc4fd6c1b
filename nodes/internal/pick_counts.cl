/// Pick Counts
/// Makes an opaque picture of the three colors' counts, or of luma's.
/// @param of_luma false
/// @makes opaque
Pixel pick_counts(Pixel counts, bool of_luma)
{
  return rgba(of_luma ? counts.a : counts.r, of_luma ? counts.a : counts.g,
              of_luma ? counts.a : counts.b, 1.0f);
}
