// The frequency, in cycles per pixel, that the center of a pixel of real_fft's result stands for.

INLINE float frequency_across(float x, float width)
{
  return floor(0.5f * x) / (width - 2.0f);
}

INLINE float frequency_down(float y, float height)
{
  const float cycles = floor(y);
  return (2.0f * cycles < height ? cycles : cycles - height) / height;
}
