/// Tallest Bin
/// The greatest count of any color in any bin.
/// @reduce max
/// @numbers count
/// @makes opaque gray
Pixel tallest_bin(Pixel counts)
{
  float most = fmax(counts.r, fmax(counts.g, counts.b));
  return rgba(most, most, most, 1.0f);
}
