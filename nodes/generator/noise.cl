/// Noise
/// Draws random clouds, from 0 to 1. A size of 1 with one octave gives each pixel its own value.
/// A seed gives the same picture on every device; seed=frame gives a new one in each frame.
/// @param size 64 range(1, 65536) slider(1, 512) unit(px) "The width of the largest blobs"
/// @param octaves 4 range(1, 8) "Layers of detail, each half as large and half as strong as the last"
/// @param colored false "Red, green and blue each get their own noise"
/// @param seed 0 range(0, 16777216) slider(0, 100) "Chooses the pattern"
/// @let step = 1 / size
/// @example size=24, colored=true
/// @keywords random, clouds, fractal, value noise, white noise, static, texture
/// @specialize octaves colored
/// @makes opaque

float clouds(float x, float y, int octaves, int seed, int channel)
{
  float sum = 0.0f, total = 0.0f, weight = 1.0f;
  for (int octave = 0; octave < octaves; octave++) {
    sum += weight * lattice_noise(x, y, lattice_key(seed, 3 * octave + channel), false);
    total += weight;
    x *= 2.0f, y *= 2.0f, weight *= 0.5f;
  }
  return sum / total;
}

Pixel noise(Here here, int octaves, bool colored, int seed, float step)
{
  float x = (here.x - 0.5f) * step, y = (here.y - 0.5f) * step;
  float r = clouds(x, y, octaves, seed, 0);
  return rgba(r, colored ? clouds(x, y, octaves, seed, 1) : r,
              colored ? clouds(x, y, octaves, seed, 2) : r, 1.0f);
}
