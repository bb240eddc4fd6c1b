/* A picture with its place in time. */
#pragma once

#include "engine/picture.h"

#define PXW_SECOND G_GINT64_CONSTANT(1000000000)
#define PXW_MILLISECOND (PXW_SECOND / 1000)
/* Containers round times by up to this, so frames that belong together may differ by as much. */
#define PXW_TIME_ROUNDING PXW_MILLISECOND

typedef struct {
  int numerator, denominator;
} PxwRatio;

typedef struct {
  PxwPicture *picture; /* take a reference to keep it */
  gint64 index;        /* counted from the source's first frame */
  gint64 time;         /* nanoseconds since the source's first frame */
  gint64 duration;     /* nanoseconds; 0 for a still, or when it is not known */
} PxwSample;

/* Takes over the caller's reference to `picture`. */
PxwSample *pxw_sample_new(PxwPicture *picture, gint64 index, gint64 time, gint64 duration);
/* The same for frame `index` of a stream with a fixed rate. */
PxwSample *pxw_sample_new_at_rate(PxwPicture *picture, gint64 index, PxwRatio rate);
void pxw_sample_free(PxwSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSample, pxw_sample_free)

/* When frame `index` starts, and which frame shows at `time`. The rate must be above 0. */
gint64 pxw_rate_to_time(PxwRatio rate, gint64 index);
gint64 pxw_rate_to_index(PxwRatio rate, gint64 time);
/* `rate`, or 30 frames a second if it is 0. */
PxwRatio pxw_rate_or_default(PxwRatio rate);
/* The ratio that a rate of 0.001 or more stands for: 29.97 is 30000/1001. */
PxwRatio pxw_rate_from_decimal(double value);
