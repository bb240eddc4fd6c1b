/// Nudge Like Rounding
/// Disturbs each pixel's value and position by a little more than float rounding does, to find out
/// where a graph magnifies such errors.
/// @param seed 0 range(0, 16777216) "Chooses the disturbance"
/// @param direction 1 range(-1, 1) "-1 gives the opposite of 1"

// From -1 to 1, and unrelated for any two keys.
float scatter(uint key)
{
  return (float)(scramble_bits(key) >> 8) * (2.0f / 16777216.0f) - 1.0f;
}

// One part is common to all pixels, and so outlasts a blur; the other outlasts a difference.
float nudged(float value, float beside, float below, uint common, uint own, float slip,
             float direction)
{
  float error = 1e-5f * (1.0f + fabs(value)) * (scatter(common) + scatter(own));
  float moved = (beside - value) * scatter(own + 4u) + (below - value) * scatter(own + 8u);
  return value + direction * (error + slip * moved);
}

Pixel nudge_like_rounding(Image image, Here here, int seed, float direction)
{
  // Coordinates are floats too, and so are less exact in a larger picture.
  float slip = 2.5e-7f * fmax(here.width, here.height);
  uint common = (uint)seed * 0x9e3779b9u;
  int x = (int)here.x, y = (int)here.y, side = seed & 1 ? 1 : -1;
  uint own = common + ((uint)y * 65599u + (uint)x + 1u) * 16u;
  // Not near(): a fault in the tiles that are being checked must not pass for rounding.
  Pixel p = fetch(image, x, y);
  Pixel beside = fetch(image, x + side, y), below = fetch(image, x, y + side);
  return rgba(nudged(p.r, beside.r, below.r, common, own, slip, direction),
              nudged(p.g, beside.g, below.g, common + 1u, own + 1u, slip, direction),
              nudged(p.b, beside.b, below.b, common + 2u, own + 2u, slip, direction),
              nudged(p.a, beside.a, below.a, common + 3u, own + 3u, slip, direction));
}
