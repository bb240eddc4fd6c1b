/// To PQ
/// Turns linear light, where 203 cd/m² is 1, into the HDR signal of ITU-R BT.2100 PQ.
/// @keeps opaque gray

float signal(float light)
{
  float root = power(light * (203.0f / 10000.0f), 0.1593017578125f);
  return power((0.8359375f + 18.8515625f * root) / (1.0f + 18.6875f * root), 78.84375f);
}

Pixel to_pq(Pixel image)
{
  return rgba(signal(image.r), signal(image.g), signal(image.b), image.a);
}
