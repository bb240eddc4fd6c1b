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

/* Opens a file for one pass from top to bottom. `options` are its loader's, as in "page=2". */
VipsImage *pxw_vips_open(const char *path, const char *options);

/* How libvips calls gray or RGB with such samples. */
VipsInterpretation pxw_vips_interpret(VipsBandFormat samples, gboolean gray);
/* Multiplies by `factor` and leaves such `samples`; integers are rounded and clamped. */
gboolean pxw_vips_scale(VipsImage **image, double factor, VipsBandFormat samples);

/* Runs `func`, which computes `image`, so that `cancellable` stops it. */
gboolean pxw_vips_compute(VipsImage *image, gboolean (*func)(VipsImage *image, gpointer data),
                          gpointer data, GCancellable *cancellable);

/* All work with libvips goes through this, and `func` must not call it again. If `func` fails and
 * is not canceled, it is run once more, alone, to learn the `cause`: all threads share one error
 * log. With a NULL `cause` it runs once. */
gboolean pxw_vips_run(gboolean (*func)(gpointer data), gpointer data, GCancellable *cancellable,
                      char **cause);

/* `image` must not be shared. */
void pxw_vips_set_profile(VipsImage *image, GBytes *profile);

/* As libvips's functions of these names, but NULL whenever some pixels could not be made. */
void *pxw_vips_write_to_memory(VipsImage *image);
VipsImage *pxw_vips_copy_memory(VipsImage *image);
