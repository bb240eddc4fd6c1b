/* What each kind of picture file implements. */
#pragma once

#include "graph/bounds.h"
#include "media/still.h"
#include "media/vips-support.h"

/* A kind has one of the first three. Those that return an image run within pxw_vips_run(): they
 * leave the cause of a failure in the error log of libvips, and must bear being asked again. */
typedef struct {
  gboolean (*load)(PxwPages *pages, PxwStill *still, GCancellable *cancellable, GError **error);
  VipsImage *(*decode)(PxwPages *pages, guint index);
  /* For frames that build on each other: `index` is 0, or follows the last call's. */
  VipsImage *(*advance)(PxwPages *pages, guint index);
  void (*clear)(PxwPages *pages);
} PxwPagesClass;

/* The first member of each kind's own struct. */
struct PxwPages {
  const PxwPagesClass *class;
  char *path;
  const PxwSourceOptions *options;
  guint count;
  GArray *times;  /* of gint64, or NULL */
  guint next;     /* what advance() gives next */
  GError *excess; /* see pxw_pages_admit() */
};

/* Allocates `size` zeroed bytes, for a file of one page. */
gpointer pxw_pages_new(gsize size, const PxwPagesClass *class, const char *path,
                       const PxwSourceOptions *options);
/* Adds the time of an animation's next frame. */
void pxw_pages_add_delay(PxwPages *pages, gint64 nanoseconds);

/* For decode() and advance() to ask before they take memory for so many pixels. If they are too
 * many, the failure that follows is reported as that. */
gboolean pxw_pages_admit(PxwPages *pages, gint64 width, gint64 height);

/* Sets a PXW_ERROR and returns FALSE. */
gboolean pxw_fail_damaged(GError **error, const char *cause);

/* Computes `image` as RGBA, in the colors that `options` ask for. */
gboolean pxw_still_import(VipsImage *image, const PxwSourceOptions *options, PxwStill *still,
                          GCancellable *cancellable);

gboolean pxw_apng_is_animated(GBytes *file);

PxwPages *pxw_apng_pages_open(const char *path, GBytes *file, const PxwSourceOptions *options,
                              GError **error);
PxwPages *pxw_bmp_pages_open(const char *path, GBytes *file, const PxwSourceOptions *options,
                             GError **error);
PxwPages *pxw_exr_pages_open(const char *path, const PxwSourceOptions *options);
PxwPages *pxw_tiff_pages_open(const char *path, const PxwSourceOptions *options, GError **error);
PxwPages *pxw_vips_pages_open(const char *path, GBytes *file, const PxwSourceOptions *options,
                              GError **error);
