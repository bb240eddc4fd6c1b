/// From PQ
/// Turns the HDR signal of ITU-R BT.2100 PQ into linear light, where 203 cd/m² is 1.
/// @keeps opaque gray

float light(float signal)
{
  float root = power(fmin(signal, 1.0f), 1.0f / 78.84375f);
  float ratio = (root - 0.8359375f) / (18.8515625f - 18.6875f * root);
  return power(ratio, 1.0f / 0.1593017578125f) * (10000.0f / 203.0f);
}

Pixel from_pq(Pixel image)
{
  return rgba(light(image.r), light(image.g), light(image.b), image.a);
}
