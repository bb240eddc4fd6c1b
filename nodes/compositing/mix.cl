/// Mix
/// Fades from one picture to another. Each color counts by its alpha, so hidden color never shows.
/// @input image "Shown at 0, and gives the size"
/// @input other "Shown at 1"
/// @input mask optional "Lets the other in where it is white, and not where black or transparent"
/// @param amount 0.5 range(0, 1) "How much of the other shows"
/// @example amount=0.5
/// @keywords crossfade, dissolve, fade, lerp, transition
/// @keeps opaque gray
Pixel mix(Pixel image, Pixel other, Pixel mask, float amount)
{
  return cross_fade(image, other, amount * mask_cover(mask));
}
