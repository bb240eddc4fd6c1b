/* A frame that owns its pixels and knows its place in time. Counted references, safe on any thread.
 */
#pragma once

#include <glib.h>

#include "executor/frame.h"

#define PXW_SECOND G_GINT64_CONSTANT(1000000000)

typedef struct {
  int numerator, denominator;
} PxwRatio;

typedef struct {
  PxwFrame frame;  /* read-only once the picture is shared */
  gint64 index;    /* counted from the source's first frame */
  gint64 time;     /* nanoseconds since the source's first frame */
  gint64 duration; /* nanoseconds; 0 for a still, or when it is not known */
} PxwPicture;

/* Takes over pixels that live until `release` is called on `owner`. */
PxwPicture *pxw_picture_new(const PxwFrame *frame, gpointer owner, GDestroyNotify release);
PxwPicture *pxw_picture_ref(PxwPicture *picture);
void pxw_picture_unref(PxwPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPicture, pxw_picture_unref)
