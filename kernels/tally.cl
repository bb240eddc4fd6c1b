// Histograms and tone curves of 256 levels, where level i stands for i / 255. A picture of one row
// holds them, and those of several tiles one after another.

#define TALLY_LEVELS 256
#define TALLY_NONE (-1.0f)

// The nearest level; values beyond 0 and 1 go to the ends. NaN and hidden colors have none.
INLINE float tally_level(float value, float alpha)
{
  const float level = (float)(int)(saturate(value) * 255.0f + 0.5f);
  return alpha > 0.0f && value == value ? level : TALLY_NONE;
}

// A result for @bins that counts in the red channel alone.
INLINE Pixel tally_in_red(float bin)
{
  return rgba(bin, TALLY_NONE, TALLY_NONE, TALLY_NONE);
}

// The level of a pixel's luma. Past the right and bottom edges the picture is mirrored.
INLINE float tally_mirrored_level(Image image, int x, int y)
{
  const Pixel p = fetch(image, min(x, 2 * image.width - 2 - x), min(y, 2 * image.height - 2 - y));
  return tally_level(luma(p), p.a);
}

INLINE float tally_entry(Image row, int tile, int level)
{
  return fetch(row, tile * TALLY_LEVELS + level, 0).r;
}

// A tile's curve at any value, with straight lines between its levels.
INLINE float tally_curve(Image curves, int tile, float value)
{
  const float position = saturate(value) * 255.0f;
  const int below = min((int)position, TALLY_LEVELS - 2);
  return lerp(tally_entry(curves, tile, below), tally_entry(curves, tile, below + 1),
              position - (float)below);
}

INLINE Pixel tally_add_luma(Pixel p, float change)
{
  return rgba(p.r + change, p.g + change, p.b + change, p.a);
}
