/* Reads and writes a frame's pixels on the host, and makes up pictures to try a graph on. */
#pragma once

#include "engine/picture.h"

/* A pixel as it is stored, with integers scaled to 0..1. */
typedef struct {
  double color[3]; /* in the order of memory; for video Y and the Cb and Cr that cover the pixel */
  double alpha;    /* 1 in a format that has none */
} PxwSamples;

PxwSamples pxw_frame_read(const PxwFrame *frame, int x, int y);
/* The distance between two codes; 0 for floats. */
double pxw_format_get_step(const PxwFormat *format);

/* Patches of noise and of smooth ramps; alpha, if any, is solid, clear, faint and in between. The
 * pixels depend on `seed` and not on `padding`, the pixels' worth of bytes after each row. */
PxwPicture *pxw_pattern_new(const PxwFormat *format, int width, int height, int padding,
                            guint32 seed, GError **error);
