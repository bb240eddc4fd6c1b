/// Set Alpha
/// Makes the picture transparent where a mask is black. With no mask, it sets one alpha everywhere.
/// @input mask optional "Shows the picture where it is white, and hides it where black or transparent"
/// @param opacity 1 range(0, 1) "Multiplies the new alpha"
/// @param mode "replace" choices("replace", "multiply") "Drop the picture's own alpha, or keep what it hides hidden"
/// @param channel "luma" choices("luma", "alpha") "Use the mask's brightness, or its alpha alone"
/// @example opacity=0.5
/// @keywords opacity, transparency, matte, apply mask, cut out, copy alpha, remove alpha
/// @keeps-first gray
Pixel set_alpha(Pixel image, Pixel mask, float opacity, int mode, int channel)
{
  float alpha = opacity * (channel == CHANNEL_ALPHA ? mask.a : mask_cover(mask));
  return rgba(image.r, image.g, image.b, mode == MODE_MULTIPLY ? image.a * alpha : alpha);
}
