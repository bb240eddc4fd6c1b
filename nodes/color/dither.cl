/// Dither
/// Reduces each channel to a few tones from 0 to 1, and mixes them in a fine pattern that stands
/// in for the tones between. The pattern is the same in every frame.
/// @param levels 2 integer range(2, 256) slider(2, 16) "How many tones each channel keeps"
/// @param pattern "bayer" choices("bayer", "scatter") "An 8x8 crosshatch, or dots with no grid"
/// @let steps = levels - 1
/// @example levels=3
/// @keywords ordered, halftone, quantize, banding, retro, 1-bit
/// @keeps opaque gray

// Moves bits 0, 1 and 2 to places 4, 2 and 0.
uint spread_backward(uint bits)
{
  return (bits & 1) << 4 | (bits & 2) << 1 | (bits & 4) >> 2;
}

float bayer(uint x, uint y)
{
  return ((float)(int)(2 * spread_backward(x ^ y) + spread_backward(y)) + 0.5f) * (1.0f / 64.0f);
}

// Roberts's R2 sequence, in 32-bit fractions so that it is exact at any position.
float scatter(uint x, uint y)
{
  return ((float)(int)((x * 3242174889u + y * 2447445414u) >> 20) + 0.5f) * (1.0f / 4096.0f);
}

Pixel dither(Pixel image, Here here, float steps, int pattern)
{
  int x = (int)here.x, y = (int)here.y;
  return rounded_to_steps(image, steps, pattern == PATTERN_BAYER ? bayer(x, y) : scatter(x, y));
}
