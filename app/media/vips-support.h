/* What loading and saving share: starting libvips, chaining its operations, and its errors. */
#pragma once

#include <gio/gio.h>
#include <vips/vips.h>

/* Only newer versions of libvips declare a g_autoptr() for their own name. */
typedef VipsImage PxwVipsImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwVipsImage, g_object_unref)

gboolean pxw_vips_start(GError **error);

/* Ends a step `status = vips_operation(*image, result, ...)`: on success the result replaces the
 * image. */
gboolean pxw_vips_step(VipsImage **image, VipsImage **result, int status);

/* Runs `func`, which computes `image`, so that `cancellable` stops it. */
gboolean pxw_vips_compute(VipsImage *image, gboolean (*func)(VipsImage *image, gpointer data),
                          gpointer data, GCancellable *cancellable);

/* The first line of the library's error log, which is then cleared. */
char *pxw_vips_take_error(void);

/* `image` must not be shared. */
void pxw_vips_set_profile(VipsImage *image, GBytes *profile);
