/* The picture files that libvips reads by itself. */
#include "media/still-private.h"

#include <glib/gi18n-lib.h>

#include "media/file-bytes.h"

#define GIF_HEADER_SIZE 13
#define GIF_HEADER_FLAGS 10
#define GIF_DESCRIPTOR_SIZE 10
#define WEBP_KIND 8
#define WEBP_CANVAS 24
#define WEBP_SIDE_SIZE 3

typedef struct {
  PxwPages base;
  /* A single picture until it is decoded, or all frames of an animation, one below the other. */
  VipsImage *image;
} VipsPages;

static gsize get_palette_size(guint8 flags)
{
  return flags & 0x80 ? 6U << (flags & 7) : 0;
}

/* Whether a GIF file ends within a block; libvips just leaves that frame out. A block is an
 * extension or a picture, and then runs of data that each start with their length. */
static gboolean is_cut_gif(GBytes *file)
{
  gsize end;
  const guint8 *bytes = g_bytes_get_data(file, &end);
  if (!pxw_bytes_start_with(file, "GIF8", 4) || end < GIF_HEADER_SIZE)
    return FALSE;

  gsize at = GIF_HEADER_SIZE + get_palette_size(bytes[GIF_HEADER_FLAGS]);
  while (at < end && (bytes[at] == '!' || bytes[at] == ',')) {
    gboolean picture = bytes[at] == ',';
    at += picture ? GIF_DESCRIPTOR_SIZE : 2;
    if (picture && at <= end)
      at += get_palette_size(bytes[at - 1]) + 1;
    while (at < end && bytes[at] > 0)
      at += 1U + bytes[at];
    at++;
  }
  return at > end;
}

static gint64 get_webp_side(const guint8 *bytes)
{
  return 1 + (bytes[0] | bytes[1] << 8 | bytes[2] << 16);
}

/* libvips calls a WebP with a vast canvas damaged, and does not tell its size. */
static gboolean check_webp_canvas(GBytes *file, GError **error)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data(file, &size);
  return size < WEBP_CANVAS + 2 * WEBP_SIDE_SIZE || memcmp(bytes + WEBP_KIND, "WEBPVP8X", 8) != 0 ||
         pxw_check_picture_size(get_webp_side(bytes + WEBP_CANVAS),
                                get_webp_side(bytes + WEBP_CANVAS + WEBP_SIDE_SIZE), PXW_ERROR_FILE,
                                error);
}

/* Netpbm files name their own white, such as 1023, which libvips only notes. */
static gboolean stretch_netpbm(VipsImage **image)
{
  static const char field[] = "ppm-max-value";
  double white = 0, full = vips_image_get_format_max((*image)->BandFmt);
  if (!vips_band_format_isuint((*image)->BandFmt) || !vips_image_get_typeof(*image, field) ||
      vips_image_get_double(*image, field, &white) != 0 || white <= 0 || white >= full)
    return TRUE;
  return pxw_vips_scale(image, full / white, (*image)->BandFmt);
}

static VipsImage *decode(PxwPages *pages, guint index)
{
  g_autoptr(PxwVipsImage) image = g_steal_pointer(&((VipsPages *)pages)->image);
  if (!image) {
    g_autofree char *choice = pages->count > 1 ? g_strdup_printf("page=%u", index) : g_strdup("");
    image = pxw_vips_open(pages->path, choice);
  }
  return image && (pages->options->raw || stretch_netpbm(&image)) ? g_steal_pointer(&image) : NULL;
}

static VipsImage *advance(PxwPages *pages, guint index)
{
  VipsPages *self = (VipsPages *)pages;
  if (index == 0) {
    g_clear_object(&self->image);
    if (!(self->image = pxw_vips_open(pages->path, "n=-1")))
      return NULL;
  }

  int height = self->image->Ysize / (int)pages->count;
  g_autoptr(PxwVipsImage) frame = NULL;
  if (vips_crop(self->image, &frame, 0, (int)index * height, self->image->Xsize, height, NULL) != 0)
    return NULL;
  return pxw_vips_copy_memory(frame);
}

static void clear(PxwPages *pages)
{
  g_clear_object(&((VipsPages *)pages)->image);
}

typedef struct {
  const char *path;
  VipsImage *image;
} Opening;

static gboolean open_header(gpointer data)
{
  Opening *opening = data;
  opening->image = pxw_vips_open(opening->path, "");
  return opening->image != NULL;
}

PxwPages *pxw_vips_pages_open(const char *path, GBytes *file, const PxwSourceOptions *options,
                              GError **error)
{
  static const PxwPagesClass stack = {.decode = decode, .clear = clear};
  static const PxwPagesClass animation = {.advance = advance, .clear = clear};
  if (!check_webp_canvas(file, error))
    return NULL;
  if (is_cut_gif(file)) {
    pxw_fail_damaged(error, _("it ends within a frame"));
    return NULL;
  }

  Opening opening = {.path = path};
  g_autofree char *cause = NULL;
  if (!pxw_vips_run(open_header, &opening, NULL, &cause)) {
    pxw_fail_damaged(error, cause);
    return NULL;
  }
  g_autoptr(PxwVipsImage) image = opening.image;
  if (!pxw_check_picture_size(image->Xsize, image->Ysize, PXW_ERROR_FILE, error))
    return NULL;

  int count = vips_image_get_n_pages(image), n_delays = 0, *milliseconds = NULL;
  gboolean animated = count > 1 && vips_image_get_typeof(image, "delay") &&
                      vips_image_get_array_int(image, "delay", &milliseconds, &n_delays) == 0 &&
                      n_delays == count;
  PxwPages *pages = pxw_pages_new(sizeof(VipsPages), animated ? &animation : &stack, path, options);
  for (int i = 0; animated && i < count; i++)
    pxw_pages_add_delay(pages, milliseconds[i] * PXW_MILLISECOND);
  pages->count = (guint)count;
  if (count == 1)
    ((VipsPages *)pages)->image = g_steal_pointer(&image);
  return pages;
}
