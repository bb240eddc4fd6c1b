#include "media/vips-support.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "media/report.h"

/* Its warnings repeat the errors, or are about tags that we do not read. */
static void demote_warning(const char *domain, GLogLevelFlags level, const char *message,
                           gpointer data)
{
  /* Not g_debug(): GLib aborts when a handler logs. */
  g_log_default_handler(domain, G_LOG_LEVEL_DEBUG, message, NULL);
}

/* The first line of the error log, which is then cleared. Never empty. */
static char *take_error(void)
{
  g_autofree char *log = vips_error_buffer_copy();
  if (!*g_strchug(log))
    return g_strdup(_("libvips gave no details"));
  return g_utf8_make_valid(log, (gssize)strcspn(log, "\n"));
}

static gpointer start_once(gpointer data)
{
  g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, demote_warning, NULL);
  if (VIPS_INIT("pixweld") != 0)
    return take_error();
  /* The cache would serve a file's old pixels after it has changed. */
  vips_cache_set_max(0);
  return NULL;
}

gboolean pxw_vips_start(GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const char *failure = g_once(&once, start_once, NULL);
  return !failure || pxw_fail_file(error, _("libvips did not start: %s"), failure);
}

gboolean pxw_vips_run(gboolean (*func)(gpointer data), gpointer data, GCancellable *cancellable,
                      char **cause)
{
  static GRWLock log_lock;

  g_rw_lock_reader_lock(&log_lock);
  gboolean done = func(data);
  g_rw_lock_reader_unlock(&log_lock);
  if (done || !cause || g_cancellable_is_cancelled(cancellable))
    return done;

  g_autoptr(GRWLockWriterLocker) alone = g_rw_lock_writer_locker_new(&log_lock);
  vips_error_clear();
  if (func(data))
    return TRUE;
  *cause = take_error();
  return FALSE;
}

gboolean pxw_vips_step(VipsImage **image, VipsImage **result, int status)
{
  if (status != 0)
    return FALSE;
  g_object_unref(*image);
  *image = g_steal_pointer(result);
  return TRUE;
}

VipsImage *pxw_vips_open(const char *path, const char *options)
{
  /* Given a name, libvips would take a trailing [...] for options. */
  VipsSource *file = vips_source_new_from_file(path);
  if (!file)
    return NULL;
  VipsImage *image = vips_image_new_from_source(file, options, "access", VIPS_ACCESS_SEQUENTIAL,
                                                "fail_on", VIPS_FAIL_ON_ERROR, NULL);
  g_object_unref(file);
  return image;
}

VipsInterpretation pxw_vips_interpret(VipsBandFormat samples, gboolean gray)
{
  if (samples == VIPS_FORMAT_USHORT)
    return gray ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
  if (gray)
    return VIPS_INTERPRETATION_B_W;
  return vips_band_format_isfloat(samples) ? VIPS_INTERPRETATION_scRGB : VIPS_INTERPRETATION_sRGB;
}

gboolean pxw_vips_scale(VipsImage **image, double factor, VipsBandFormat samples)
{
  VipsImage *next = NULL;
  double rounding = vips_band_format_isint(samples) ? 0.5 : 0;
  return pxw_vips_step(image, &next, vips_linear1(*image, &next, factor, rounding, NULL)) &&
         pxw_vips_step(image, &next, vips_cast(*image, &next, samples, NULL));
}

static void stop_computing(GCancellable *cancellable, gpointer image)
{
  vips_image_set_kill(image, TRUE);
}

gboolean pxw_vips_compute(VipsImage *image, gboolean (*func)(VipsImage *image, gpointer data),
                          gpointer data, GCancellable *cancellable)
{
  if (!cancellable)
    return func(image, data);

  gulong handler = g_cancellable_connect(cancellable, G_CALLBACK(stop_computing), image, NULL);
  gboolean done = func(image, data);
  g_cancellable_disconnect(cancellable, handler);
  return done;
}

static int pass_on(VipsRegion *out, void *in, void *image, void *failed, gboolean *stop)
{
  const VipsRect *area = &out->valid;
  if (vips_region_prepare(in, area) == 0 &&
      vips_region_region(out, in, area, area->left, area->top) == 0)
    return 0;
  g_atomic_int_set((int *)failed, TRUE);
  return -1;
}

/* The same picture, which sets `*failed` if any part of it cannot be made. libvips 8.14 can report
 * success for such a picture, when another of its threads has already run out of work. */
static VipsImage *watch(VipsImage *image, int *failed)
{
  VipsImage *watched = vips_image_new();
  if (vips_image_pio_input(image) != 0 ||
      vips_image_pipelinev(watched, VIPS_DEMAND_STYLE_THINSTRIP, image, NULL) != 0 ||
      vips_image_generate(watched, vips_start_one, pass_on, vips_stop_one, image, failed) != 0)
    g_clear_object(&watched);
  return watched;
}

void *pxw_vips_write_to_memory(VipsImage *image)
{
  int failed = FALSE;
  VipsImage *watched = watch(image, &failed);
  void *pixels = watched ? vips_image_write_to_memory(watched, NULL) : NULL;
  g_clear_object(&watched);
  if (g_atomic_int_get(&failed))
    g_clear_pointer(&pixels, g_free);
  return pixels;
}

VipsImage *pxw_vips_copy_memory(VipsImage *image)
{
  int failed = FALSE;
  VipsImage *watched = watch(image, &failed);
  VipsImage *copy = watched ? vips_image_copy_memory(watched) : NULL;
  g_clear_object(&watched);
  if (g_atomic_int_get(&failed))
    g_clear_object(&copy);
  return copy;
}

void pxw_vips_set_profile(VipsImage *image, GBytes *profile)
{
  vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, g_bytes_get_data(profile, NULL),
                           g_bytes_get_size(profile));
}
