/* Writes frames to picture files. Frames are RGBA8, RGBA16 or RGBAF, at a depth that fits. */
#pragma once

#include "media/metadata.h"
#include "media/still.h"

/* One file in the making. Its profile and metadata are set anew for each frame. */
typedef struct {
  const char *path;  /* exists */
  const char *name;  /* for messages */
  int quality;       /* 0 to 100; at 100 WebP is lossless */
  gboolean half;     /* floats get 16 bits */
  gboolean large;    /* the file may outgrow 32-bit offsets */
  double resolution; /* pixels a millimeter, across */
  PxwRatio pixel_aspect, rate;
  PxwNotifier notifier;

  gboolean gray;   /* write one color channel */
  GBytes *profile; /* ICC, or NULL */
  PxwMetadata metadata;

  gpointer state; /* the encoder's own, between frames */
} PxwStillFile;

typedef struct {
  gboolean (*add)(PxwStillFile *file, const PxwSample *sample, GCancellable *cancellable,
                  GError **error);
  /* Only for formats that hold several frames. The others are whole after one add(). */
  gboolean (*finish)(PxwStillFile *file, GCancellable *cancellable, GError **error);
  GDestroyNotify free_state;
} PxwStillEncoder;

extern const PxwStillEncoder pxw_exr_encoder, pxw_jpeg_encoder, pxw_png_encoder, pxw_tiff_encoder,
    pxw_webp_encoder;

/* Those of a pixel's four channels that a file gets. */
typedef struct {
  int first, count;
} PxwChannelRange;

PxwChannelRange pxw_still_file_get_channels(const PxwStillFile *file, const PxwFormat *format);
/* Pixels a millimeter, down. */
double pxw_still_file_get_resolution_y(const PxwStillFile *file);

/* Sets a PXW_ERROR and returns FALSE. */
gboolean pxw_fail_saving(GError **error, const char *cause);

/* The frame as a file in memory, with the profile, by libvips. `format` is as in ".jpg[Q=90]". */
GBytes *pxw_still_encode(const PxwStillFile *file, const PxwFrame *frame, const char *format,
                         GCancellable *cancellable, GError **error);
