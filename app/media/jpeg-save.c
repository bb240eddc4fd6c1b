/* JPEG files. The metadata is put in afterward, as libvips would rebuild the EXIF block. */
#include "media/still-save.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "media/file-bytes.h"

#define START_SIZE 2
#define MAX_SEGMENT (G_MAXUINT16 - 2)

enum {
  APP0 = 0xffe0,
  APP1 = 0xffe1,
  APP13 = 0xffed
};

static void add_segment(const PxwStillFile *file, GByteArray *segments, guint marker,
                        const char *prefix, gsize prefix_size, GBytes *block, const char *kind)
{
  if (!block)
    return;
  gsize size = prefix_size + g_bytes_get_size(block);
  if (size > MAX_SEGMENT) {
    pxw_notify(&file->notifier, _("'%s' cannot hold the input's %s, which is over 64 kB."),
               file->name, kind);
    return;
  }
  pxw_bytes_add_number(segments, marker, 2);
  pxw_bytes_add_number(segments, size + 2, 2);
  g_byte_array_append(segments, (const guint8 *)prefix, prefix_size);
  pxw_bytes_add(segments, block);
}

/* As a resource of Photoshop without a name. */
static GBytes *wrap_iptc(GBytes *iptc)
{
  GByteArray *resource = g_byte_array_new();
  g_byte_array_append(resource, (const guint8 *)PXW_IPTC_RESOURCE, strlen(PXW_IPTC_RESOURCE));
  pxw_bytes_add_number(resource, 0, 2);
  pxw_bytes_add_number(resource, g_bytes_get_size(iptc), 4);
  pxw_bytes_add(resource, iptc);
  pxw_bytes_add_number(resource, 0, resource->len % 2);
  return g_byte_array_free_to_bytes(resource);
}

static void add_metadata(const PxwStillFile *file, GByteArray *segments)
{
  const PxwMetadata *metadata = &file->metadata;
  g_autoptr(GBytes) resource = metadata->iptc ? wrap_iptc(metadata->iptc) : NULL;

  add_segment(file, segments, APP1, PXW_EXIF_PREFIX, sizeof PXW_EXIF_PREFIX, metadata->exif,
              "EXIF");
  add_segment(file, segments, APP1, PXW_XMP_PREFIX, sizeof PXW_XMP_PREFIX, metadata->xmp, "XMP");
  add_segment(file, segments, APP13, PXW_PHOTOSHOP_PREFIX, sizeof PXW_PHOTOSHOP_PREFIX, resource,
              "IPTC");
}

/* The version is 1.01, and the density counts dots an inch. */
static void add_jfif(const PxwStillFile *file, GByteArray *head)
{
  static const guint8 start[] = {0xff, 0xd8, 0xff, 0xe0, 0, 16, 'J', 'F', 'I', 'F', 0, 1, 1, 1};
  double densities[] = {file->resolution, pxw_still_file_get_resolution_y(file)};

  g_byte_array_append(head, start, sizeof start);
  for (int i = 0; i < 2; i++)
    pxw_bytes_add_number(
        head, (guint32)CLAMP(densities[i] * PXW_MILLIMETERS_AN_INCH + 0.5, 1, G_MAXUINT16), 2);
  pxw_bytes_add_number(head, 0, 2);
}

/* Where the JFIF and EXIF segments of libvips end. */
static gsize skip_own_segments(const guint8 *jpeg)
{
  for (gsize offset = START_SIZE;; offset += 2 + pxw_bytes_get_number(jpeg + offset + 2, 2)) {
    guint marker = pxw_bytes_get_number(jpeg + offset, 2);
    if (marker != APP0 && marker != APP1)
      return offset;
  }
}

static gboolean add(PxwStillFile *file, const PxwSample *sample, GCancellable *cancellable,
                    GError **error)
{
  g_autofree char *format = g_strdup_printf(".jpg[Q=%d,optimize_coding]", MAX(file->quality, 1));
  g_autoptr(GBytes) encoded =
      pxw_still_encode(file, pxw_picture_get_frame(sample->picture), format, cancellable, error);
  if (!encoded)
    return FALSE;

  gsize size;
  const guint8 *jpeg = g_bytes_get_data(encoded, &size);
  gsize rest = skip_own_segments(jpeg);
  g_autoptr(GByteArray) head = g_byte_array_new();
  add_jfif(file, head);
  add_metadata(file, head);
  GOutputVector parts[] = {{head->data, head->len}, {jpeg + rest, size - rest}};
  return pxw_file_write(file->path, parts, G_N_ELEMENTS(parts), cancellable, error);
}

const PxwStillEncoder pxw_jpeg_encoder = {.add = add};
