/* BMP files, through GdkPixbuf: libvips leaves them to ImageMagick, which it does not trust. */
#include "media/still-private.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define PIXELS_OFFSET 10
#define INFO_HEADER 14
#define OS2_HEADER_SIZE 12
#define WINDOWS_HEADER_SIZE 40
#define LARGEST_HEADER_SIZE 124

enum {
  COMPRESSION_RLE8 = 1,
  COMPRESSION_RLE4 = 2
};

typedef struct {
  gint64 width, height, bits_per_pixel;
  gint64 packed_size; /* of compressed pixels, else 0 */
} Header;

static gint64 get_little_endian(const guint8 *bytes, int width)
{
  gint64 number = 0;
  while (width-- > 0)
    number = number << 8 | bytes[width];
  return number;
}

gboolean pxw_bmp_has_signature(const guint8 *bytes, gsize size)
{
  if (size < INFO_HEADER + OS2_HEADER_SIZE || bytes[0] != 'B' || bytes[1] != 'M')
    return FALSE;
  gint64 header_size = get_little_endian(bytes + INFO_HEADER, 4);
  return header_size == OS2_HEADER_SIZE ||
         (header_size >= WINDOWS_HEADER_SIZE && header_size <= LARGEST_HEADER_SIZE);
}

/* `info` holds as many bytes as its first number says. */
static Header read_header(const guint8 *info)
{
  if (info[0] == OS2_HEADER_SIZE)
    return (Header){get_little_endian(info + 4, 2), get_little_endian(info + 6, 2),
                    get_little_endian(info + 10, 2)};

  gint64 height = (gint32)get_little_endian(info + 8, 4); /* negative if the top row is first */
  gint64 compression = get_little_endian(info + 16, 4);
  gboolean packed = compression == COMPRESSION_RLE8 || compression == COMPRESSION_RLE4;
  return (Header){get_little_endian(info + 4, 4), ABS(height), get_little_endian(info + 14, 2),
                  packed ? MAX(get_little_endian(info + 20, 4), 1) : 0};
}

/* Rows start at multiples of four bytes, but some programs do not pad the last. */
static gint64 measure_pixels(const Header *header)
{
  gint64 row_bits = header->width * header->bits_per_pixel;
  return header->packed_size ? header->packed_size
                             : (row_bits + 31) / 32 * 4 * (header->height - 1) + (row_bits + 7) / 8;
}

/* GdkPixbuf gives a truncated file black rows, so its length is checked here. */
static gboolean check_header(GBytes *file, GError **error)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data(file, &size), *info = bytes + INFO_HEADER;
  if (size < INFO_HEADER + (gsize)info[0])
    return pxw_fail_damaged(error, _("it ends within its header"));

  Header header = read_header(info);
  if (!pxw_check_picture_size(header.width, header.height, PXW_ERROR_FILE, error))
    return FALSE;
  return get_little_endian(bytes + PIXELS_OFFSET, 4) + measure_pixels(&header) <= (gint64)size ||
         pxw_fail_damaged(error, _("it ends within a frame"));
}

static VipsImage *copy_pixbuf(GdkPixbuf *pixbuf)
{
  g_autoptr(PxwVipsImage) image = vips_image_new_memory();
  vips_image_init_fields(image, gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf),
                         gdk_pixbuf_get_n_channels(pixbuf), VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                         VIPS_INTERPRETATION_sRGB, 1, 1);
  guint8 *row = gdk_pixbuf_get_pixels(pixbuf);
  for (int y = 0; y < image->Ysize; y++, row += gdk_pixbuf_get_rowstride(pixbuf))
    if (vips_image_write_line(image, y, row) != 0)
      return NULL;
  return g_steal_pointer(&image);
}

static VipsImage *decode(PxwPages *pages, guint index)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new_from_file(pages->path, &error);
  if (pixbuf)
    return copy_pixbuf(pixbuf);
  vips_error("BMP", "%s", error->message);
  return NULL;
}

PxwPages *pxw_bmp_pages_open(const char *path, GBytes *file, const PxwSourceOptions *options,
                             GError **error)
{
  static const PxwPagesClass class = {.decode = decode};
  return check_header(file, error) ? pxw_pages_new(sizeof(PxwPages), &class, path, options) : NULL;
}
