/// Levels
/// Stretches a range of tones, bends its middle, and fits it into another range. Tones outside the
/// first range are clipped.
/// @param in_black 0 slider(0, 1) "The tone that becomes black"
/// @param in_white 1 slider(0, 1) "The tone that becomes white"
/// @param gamma 1 range(0.01, 100) slider(0.2, 4) "Above 1 lightens the middle tones"
/// @param out_black 0 slider(0, 1) "The darkest tone of the result"
/// @param out_white 1 slider(0, 1) "The lightest tone of the result"
/// @let scale = in_white == in_black ? 1e30 : 1 / (in_white - in_black)
/// @let exponent = 1 / gamma
/// @example in_black=0.1, in_white=0.85, gamma=1.2
/// @keywords black point, white point, contrast, stretch
/// @keeps opaque gray
Pixel levels(Pixel image, float in_black, float scale, float exponent, float out_black,
             float out_white)
{
  return rgba(lerp(out_black, out_white, power(saturate((image.r - in_black) * scale), exponent)),
              lerp(out_black, out_white, power(saturate((image.g - in_black) * scale), exponent)),
              lerp(out_black, out_white, power(saturate((image.b - in_black) * scale), exponent)),
              image.a);
}
