// Random numbers that depend only on a position and a key, and so are the same on every device.

// Every bit of the result depends on every bit of the key (Wellons's lowbias32).
INLINE uint scramble_bits(uint key)
{
  key = (key ^ (key >> 16)) * 0x7feb352du;
  key = (key ^ (key >> 15)) * 0x846ca68bu;
  return key ^ (key >> 16);
}

// A key for each layer of a seed's noise: its channels, octaves or frames.
INLINE uint lattice_key(int seed, uint layer)
{
  return scramble_bits(scramble_bits((uint)seed + 0x9e3779b9u) + layer);
}

// Even from 0 to 1, or with `bell` nearly Gaussian with mean 0 and deviation 1.
INLINE float lattice_value(int x, int y, uint key, bool bell)
{
  const uint bits = scramble_bits((uint)x * 0x9e3779b9u ^ scramble_bits((uint)y + key));
  if (!bell)
    return (float)(int)(bits >> 8) * 0x1p-24f;
  const uint pairs = (bits & 0x00ff00ffu) + (bits >> 8 & 0x00ff00ffu);
  // The sum of four bytes has a mean of 510 and a variance of 21845.
  return (float)((int)((pairs & 0xffffu) + (pairs >> 16)) - 510) * 0.00676587506f;
}

// Eases between the values at the whole numbers around (x, y), which must not be negative.
// With `bell`, the deviation is 1 between them too.
INLINE float lattice_noise(float x, float y, uint key, bool bell)
{
  const int i = (int)x, j = (int)y;
  float s = x - (float)i, t = y - (float)j;
  s = s * s * (3.0f - 2.0f * s), t = t * t * (3.0f - 2.0f * t);
  const float value =
      lerp(lerp(lattice_value(i, j, key, bell), lattice_value(i + 1, j, key, bell), s),
           lerp(lattice_value(i, j + 1, key, bell), lattice_value(i + 1, j + 1, key, bell), s), t);
  const float variance = (1.0f - 2.0f * s * (1.0f - s)) * (1.0f - 2.0f * t * (1.0f - t));
  return bell ? value / sqrt(variance) : value;
}
