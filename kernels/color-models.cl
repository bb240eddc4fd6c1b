// What several color nodes share.

#define D65_WHITE_X 0.950455927f
#define D65_WHITE_Z 1.08905775f

// These two keep CIE X, Y and Z in red, green and blue, and use the primaries of sRGB.
INLINE Pixel linear_rgb_to_xyz(Pixel p)
{
  return rgba(0.412390799f * p.r + 0.357584339f * p.g + 0.180480788f * p.b,
              0.212639006f * p.r + 0.715168679f * p.g + 0.0721923154f * p.b,
              0.0193308187f * p.r + 0.11919478f * p.g + 0.950532152f * p.b, p.a);
}

INLINE Pixel xyz_to_linear_rgb(Pixel p)
{
  return rgba(3.24096994f * p.r - 1.53738318f * p.g - 0.49861076f * p.b,
              -0.969243636f * p.r + 1.8759675f * p.g + 0.0415550574f * p.b,
              0.0556300797f * p.r - 0.203976959f * p.g + 1.05697151f * p.b, p.a);
}

// Red, green, blue and alpha are 0 to 3.
INLINE float channel_by_number(Pixel p, int channel)
{
  return channel == 0 ? p.r : channel == 1 ? p.g : channel == 2 ? p.b : p.a;
}

// Divides 0 to 1 into steps. `bias` is how much of a step is added before rounding down.
INLINE Pixel rounded_to_steps(Pixel p, float steps, float bias)
{
  return rgba(floor(saturate(p.r) * steps + bias) / steps,
              floor(saturate(p.g) * steps + bias) / steps,
              floor(saturate(p.b) * steps + bias) / steps, p.a);
}
