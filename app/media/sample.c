#include "media/sample.h"

#include <math.h>

PxwSample *pxw_sample_new(PxwPicture *picture, gint64 index, gint64 time, gint64 duration)
{
  PxwSample *sample = g_new(PxwSample, 1);
  *sample = (PxwSample){.picture = picture, .index = index, .time = time, .duration = duration};
  return sample;
}

PxwSample *pxw_sample_new_at_rate(PxwPicture *picture, gint64 index, PxwRatio rate)
{
  gint64 time = pxw_rate_to_time(rate, index);
  return pxw_sample_new(picture, index, time, pxw_rate_to_time(rate, index + 1) - time);
}

void pxw_sample_free(PxwSample *sample)
{
  pxw_picture_unref(sample->picture);
  g_free(sample);
}

gint64 pxw_rate_to_time(PxwRatio rate, gint64 index)
{
  /* A file can claim a rate at which a few frames last for centuries. Times must still add up. */
  const double latest = (double)(G_MAXINT64 / 4);
  double time = (double)index * rate.denominator / rate.numerator * (double)PXW_SECOND;
  return llround(MIN(time, latest));
}

gint64 pxw_rate_to_index(PxwRatio rate, gint64 time)
{
  /* The microsecond makes up for the rounding of a frame's own start. */
  double seconds = (double)time / (double)PXW_SECOND + 1e-6;
  return (gint64)floor(seconds * rate.numerator / rate.denominator);
}

PxwRatio pxw_rate_or_default(PxwRatio rate)
{
  return rate.numerator > 0 && rate.denominator > 0 ? rate : (PxwRatio){30, 1};
}

PxwRatio pxw_rate_from_decimal(double value)
{
  /* 23.976, 29.97 and 59.94 are short for television's rates. */
  double nominal = round(value * 1.001);
  if (nominal >= 24 && value != round(value) && fabs(nominal / 1.001 - value) < 0.005)
    return (PxwRatio){(int)nominal * 1000, 1001};

  PxwRatio rate = {(int)lround(value * 1000), 1000};
  while (rate.numerator % 10 == 0 && rate.denominator % 10 == 0)
    rate = (PxwRatio){rate.numerator / 10, rate.denominator / 10};
  return rate;
}
