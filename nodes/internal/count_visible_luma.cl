/// Count Visible Luma
/// Counts luma in 256 levels, in the red channel.
/// @bins 256
Pixel count_visible_luma(Pixel image)
{
  return tally_in_red(tally_level(luma(image), image.a));
}
