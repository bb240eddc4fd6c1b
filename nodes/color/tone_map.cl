/// Tone Map
/// Rolls off the highlights of a high dynamic range picture, so that it fits from 0 to 1.
/// @param method "reinhard" choices("reinhard", "hable", "aces")
///   "Reinhard's curve keeps the shadows, Hable's is softer, and the ACES fit has more contrast"
/// @param stops 0 range(-20, 20) slider(-4, 4) "Exposure before the curve"
/// @param peak 5 range(1, 10000) slider(1, 50) "The linear light that becomes white"
/// @let scale = pow(2, stops)
/// @example method="aces", stops=0.5
/// @keywords HDR, SDR, filmic, highlights, compress
/// @keeps opaque gray

float roll_off(float x, int method, float peak)
{
  // Hable's curve, with its offset worked in so that black is exact.
  if (method == METHOD_HABLE)
    return x * (0.14f * x + 0.0166666667f) / (x * (0.15f * x + 0.5f) + 0.06f);
  // Narkowicz's fit.
  if (method == METHOD_ACES)
    return x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f);
  return x * (1.0f + x * (1.0f / (peak * peak))) / (1.0f + x);
}

float map_tone(float c, int method, float scale, float peak)
{
  float light = fmin(fmax(srgb_to_linear(c) * scale, 0.0f), peak);
  return linear_to_srgb(roll_off(light, method, peak) * (1.0f / roll_off(peak, method, peak)));
}

Pixel tone_map(Pixel image, int method, float scale, float peak)
{
  return rgba(map_tone(image.r, method, scale, peak), map_tone(image.g, method, scale, peak),
              map_tone(image.b, method, scale, peak), image.a);
}
