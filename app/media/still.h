/* Reads and writes single pictures through libvips, which starts on first use. */
#pragma once

#include "media/source.h"

typedef struct {
  PxwPicture *picture;
  GBytes *profile;   /* ICC, or NULL */
  double resolution; /* pixels a millimeter */
  int n_pages;       /* in the file; `picture` is the first */
} PxwStill;

void pxw_still_clear(PxwStill *still);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwStill, pxw_still_clear)

/* Heeds the options' `raw`, `convert` and `profile`. */
gboolean pxw_still_load(const char *path, const PxwSourceOptions *options, PxwStill *still,
                        GCancellable *cancellable, GError **error);

typedef enum {
  PXW_STILL_PNG,
  PXW_STILL_JPEG,
  PXW_STILL_TIFF,
  PXW_STILL_WEBP,
} PxwStillType;

typedef struct {
  PxwStillType type;
  int quality;     /* 0 to 100; at 100 WebP is lossless */
  gboolean gray;   /* write one color channel */
  GBytes *profile; /* ICC, or NULL */
  double resolution_x, resolution_y;
} PxwStillSettings;

/* `frame` is RGBA8, RGBA16 or RGBAF, at a depth that the type holds. */
gboolean pxw_still_save(const PxwFrame *frame, const char *path, const PxwStillSettings *settings,
                        GCancellable *cancellable, GError **error);

gboolean pxw_profile_is_gray(GBytes *profile);
