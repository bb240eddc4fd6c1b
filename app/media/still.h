/* Reads picture files page by page. libvips starts on first use. */
#pragma once

#include "media/source.h"

#define PXW_MILLIMETERS_AN_INCH 25.4

/* Call in main(), before there are threads. libvips would otherwise add a variable to the
 * environment as it starts, which can crash a thread that is reading another. */
void pxw_still_prepare(void);

typedef struct {
  PxwPicture *picture;
  GBytes *profile;       /* ICC, or NULL */
  double resolution;     /* pixels a millimeter, or 0 */
  PxwRatio pixel_aspect; /* zeros for square pixels */
  gboolean half;         /* the file's floats have 16 bits */
} PxwStill;

void pxw_still_clear(PxwStill *still);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwStill, pxw_still_clear)

/* Whether a file that starts with these bytes is a BMP. Its two letters alone would not tell. */
gboolean pxw_bmp_has_signature(const guint8 *bytes, gsize size);

/* A file with one picture, a stack of them or an animation. */
typedef struct PxwPages PxwPages;

/* `options` must outlive it. Each load heeds their `raw`, `convert` and `profile`. */
PxwPages *pxw_pages_open(const char *path, const PxwSourceOptions *options, GError **error);
void pxw_pages_free(PxwPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPages, pxw_pages_free)

guint pxw_pages_count(const PxwPages *pages);
/* In nanoseconds, when each frame of an animation starts and when the last ends. NULL otherwise. */
const gint64 *pxw_pages_get_times(const PxwPages *pages);
/* `still` starts as all zeros. An animation is quick to read only in order. */
gboolean pxw_pages_load(PxwPages *pages, guint index, PxwStill *still, GCancellable *cancellable,
                        GError **error);

gboolean pxw_profile_is_gray(GBytes *profile);
