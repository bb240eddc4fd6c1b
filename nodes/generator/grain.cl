/// Grain
/// Adds film grain to a picture, or with none wired draws it on middle gray. A seed gives the same
/// grain on every device.
/// @input image optional "The picture to add it to"
/// @param amount 0.04 range(0, 1) slider(0, 0.25) "Its standard deviation"
/// @param size 1 range(1, 256) slider(1, 8) unit(px) "The width of a grain"
/// @param colored false "Red, green and blue each get their own grain"
/// @param animate true "New grain in each frame"
/// @param seed 0 range(0, 16777216) slider(0, 100) "Chooses the pattern"
/// @let step = 1 / size
/// @let fine = size == 1
/// @let wired = image.width > 0
/// @example amount=0.1, size=1.5
/// @keywords film, add noise, gaussian noise, sensor noise, random
/// @specialize fine colored
/// @keeps opaque

float speck(Here here, float step, bool fine, uint key)
{
  if (fine)
    return lattice_value((int)here.x, (int)here.y, key, true);
  return lattice_noise((here.x - 0.5f) * step, (here.y - 0.5f) * step, key, true);
}

Pixel grain(Pixel image, Here here, float amount, bool colored, bool animate, int seed, float step,
            bool fine, bool wired)
{
  uint layer = animate ? 3u * (uint)here.frame : 0u;
  float r = speck(here, step, fine, lattice_key(seed, layer));
  float g = colored ? speck(here, step, fine, lattice_key(seed, layer + 1u)) : r;
  float b = colored ? speck(here, step, fine, lattice_key(seed, layer + 2u)) : r;
  Pixel base = wired ? image : rgba(0.5f, 0.5f, 0.5f, 1.0f);
  return rgba(base.r + amount * r, base.g + amount * g, base.b + amount * b, base.a);
}
