/* PNG files. The profile and the metadata are put in afterward, as libvips would drop a profile
 * that libpng finds fault with, and rebuild the EXIF block. */
#include "media/still-save.h"

#include <string.h>
#include <zlib.h>

#include "media/file-bytes.h"
#include "media/png-chunks.h"

/* Twice as fast as zlib's default, for files a few percent larger. */
#define FORMAT ".png[compression=3,filter=sub]"
#define BYTES_A_LINE 36

static void add_profile(GByteArray *chunks, GBytes *profile)
{
  /* A name, then the only method of compression. */
  static const char start[] = "icc\0";
  uLongf size = compressBound(g_bytes_get_size(profile));
  g_autofree guint8 *data = g_malloc(sizeof start + size);

  memcpy(data, start, sizeof start);
  if (compress(data + sizeof start, &size, g_bytes_get_data(profile, NULL),
               g_bytes_get_size(profile)) == Z_OK)
    pxw_png_add_chunk(chunks, "iCCP", data, sizeof start + size);
}

static void add_xmp(GByteArray *chunks, GBytes *xmp)
{
  /* The keyword, then no compression, no language and no translation. */
  static const char start[] = "XML:com.adobe.xmp\0\0\0\0";
  g_autoptr(GByteArray) text = g_byte_array_new();
  g_byte_array_append(text, (const guint8 *)start, sizeof start);
  pxw_bytes_add(text, xmp);
  pxw_png_add_chunk(chunks, "iTXt", text->data, text->len);
}

/* PNG has no chunk for it; this is how ImageMagick and ExifTool keep it. */
static void add_iptc(GByteArray *chunks, GBytes *iptc)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data(iptc, &size);
  g_autoptr(GString) text = g_string_new("Raw profile type iptc");

  g_string_append_c(text, '\0');
  g_string_append_printf(text, "\niptc\n%8zu", size);
  for (gsize i = 0; i < size; i++)
    g_string_append_printf(text, "%s%02x", i % BYTES_A_LINE == 0 ? "\n" : "", bytes[i]);
  g_string_append_c(text, '\n');
  pxw_png_add_chunk(chunks, "tEXt", text->str, text->len);
}

static void add_metadata(GByteArray *chunks, const PxwMetadata *metadata)
{
  if (metadata->exif)
    pxw_png_add_chunk(chunks, "eXIf", g_bytes_get_data(metadata->exif, NULL),
                      g_bytes_get_size(metadata->exif));
  if (metadata->xmp)
    add_xmp(chunks, metadata->xmp);
  if (metadata->iptc)
    add_iptc(chunks, metadata->iptc);
}

static gboolean add(PxwStillFile *file, const PxwSample *sample, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr(GBytes) encoded =
      pxw_still_encode(file, pxw_picture_get_frame(sample->picture), FORMAT, cancellable, error);
  if (!encoded)
    return FALSE;

  const guint8 *png = g_bytes_get_data(encoded, NULL);
  g_autoptr(GByteArray) head = g_byte_array_new();
  PxwPngChunk chunk = {0};
  g_byte_array_append(head, png, PXW_PNG_SIGNATURE_SIZE);
  while (pxw_png_next_chunk(encoded, &chunk) && !g_str_equal(chunk.type, "IDAT"))
    if (!g_str_equal(chunk.type, "eXIf") && !g_str_equal(chunk.type, "iCCP"))
      g_byte_array_append(head, png + chunk.start, chunk.end - chunk.start);
  if (file->profile)
    add_profile(head, file->profile);
  add_metadata(head, &file->metadata);

  /* libpng repeats the EXIF block after the pixels, so the end is made afresh too. */
  gsize start = chunk.start;
  while (pxw_png_next_chunk(encoded, &chunk) && g_str_equal(chunk.type, "IDAT"))
    continue;
  g_autoptr(GByteArray) tail = g_byte_array_new();
  pxw_png_add_chunk(tail, "IEND", NULL, 0);

  GOutputVector parts[] = {
      {head->data, head->len}, {png + start, chunk.start - start}, {tail->data, tail->len}};
  return pxw_file_write(file->path, parts, G_N_ELEMENTS(parts), cancellable, error);
}

const PxwStillEncoder pxw_png_encoder = {.add = add};
