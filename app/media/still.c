#include "media/still-private.h"

#include <glib/gi18n-lib.h>

#include "media/file-bytes.h"
#include "media/tiff-file.h"

/* Browsers show a frame of up to 10 ms for 100 ms, and animations are made to look right there. */
#define IGNORED_DELAY (PXW_SECOND / 100)
#define DEFAULT_DELAY (PXW_SECOND / 10)

void pxw_still_prepare(void)
{
  vips_guess_prefix("pixweld", "VIPSHOME");
}

void pxw_still_clear(PxwStill *still)
{
  g_clear_pointer(&still->picture, pxw_picture_unref);
  g_clear_pointer(&still->profile, g_bytes_unref);
}

gboolean pxw_fail_damaged(GError **error, const char *cause)
{
  g_autofree char *text = g_utf8_make_valid(cause, -1);
  return pxw_fail_file(error,
                       _("The picture is truncated, damaged or of an unsupported kind (%s). "
                         "Copy or export it again."),
                       text);
}

gpointer pxw_pages_new(gsize size, const PxwPagesClass *class, const char *path,
                       const PxwSourceOptions *options)
{
  PxwPages *pages = g_malloc0(size);
  *pages = (PxwPages){.class = class, .path = g_strdup(path), .options = options, .count = 1};
  return pages;
}

void pxw_pages_add_delay(PxwPages *pages, gint64 nanoseconds)
{
  if (!pages->times)
    pages->times = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(gint64)), 1);
  pages->count = pages->times->len;

  gint64 end = g_array_index(pages->times, gint64, pages->count - 1) +
               (nanoseconds > IGNORED_DELAY ? nanoseconds : DEFAULT_DELAY);
  g_array_append_val(pages->times, end);
}

gboolean pxw_pages_admit(PxwPages *pages, gint64 width, gint64 height)
{
  return pxw_check_picture_size(width, height, PXW_ERROR_FILE, &pages->excess);
}

PxwPages *pxw_pages_open(const char *path, const PxwSourceOptions *options, GError **error)
{
  g_autoptr(GBytes) file = pxw_file_map(path, error);
  if (!file)
    return NULL;
  if (pxw_bytes_start_with(file, "v/1\x01", 4))
    return pxw_exr_pages_open(path, options);

  if (!pxw_vips_start(error))
    return NULL;
  if (pxw_tiff_has_signature(file))
    return pxw_tiff_pages_open(path, options, error);
  if (pxw_bmp_has_signature(g_bytes_get_data(file, NULL), g_bytes_get_size(file)))
    return pxw_bmp_pages_open(path, file, options, error);
  if (pxw_apng_is_animated(file))
    return pxw_apng_pages_open(path, file, options, error);
  return pxw_vips_pages_open(path, file, options, error);
}

void pxw_pages_free(PxwPages *pages)
{
  if (pages->class->clear)
    pages->class->clear(pages);
  g_clear_pointer(&pages->times, g_array_unref);
  g_free(pages->path);
  g_free(pages);
}

guint pxw_pages_count(const PxwPages *pages)
{
  return pages->count;
}

const gint64 *pxw_pages_get_times(const PxwPages *pages)
{
  return pages->times ? (const gint64 *)pages->times->data : NULL;
}

static VipsImage *advance_to(PxwPages *pages, guint index, GCancellable *cancellable)
{
  if (index < pages->next)
    pages->next = 0;
  while (!g_cancellable_is_cancelled(cancellable)) {
    g_autoptr(PxwVipsImage) image = pages->class->advance(pages, pages->next);
    pages->next = image ? pages->next + 1 : 0;
    if (!image || pages->next > index)
      return g_steal_pointer(&image);
  }
  return NULL;
}

typedef struct {
  PxwPages *pages;
  guint index;
  PxwStill *still;
  GCancellable *cancellable;
} Loading;

static gboolean load_with_vips(gpointer data)
{
  const Loading *loading = data;
  PxwPages *pages = loading->pages;
  pxw_still_clear(loading->still);
  g_clear_error(&pages->excess);

  g_autoptr(PxwVipsImage) image = pages->class->decode
                                      ? pages->class->decode(pages, loading->index)
                                      : advance_to(pages, loading->index, loading->cancellable);
  return image && pxw_pages_admit(pages, image->Xsize, image->Ysize) &&
         pxw_still_import(image, pages->options, loading->still, loading->cancellable);
}

gboolean pxw_pages_load(PxwPages *pages, guint index, PxwStill *still, GCancellable *cancellable,
                        GError **error)
{
  if (pages->class->load)
    return pages->class->load(pages, still, cancellable, error);

  g_autofree char *cause = NULL;
  if (pxw_vips_run(load_with_vips, &(Loading){pages, index, still, cancellable}, cancellable,
                   &cause))
    return TRUE;
  if (pages->excess) {
    g_propagate_error(error, g_steal_pointer(&pages->excess));
    return FALSE;
  }
  return pxw_check_canceled(cancellable, error) && pxw_fail_damaged(error, cause);
}
