#include "media/metadata.h"

#include <string.h>

#include "media/exif.h"
#include "media/file-bytes.h"
#include "media/png-chunks.h"
#include "media/tiff-file.h"
#include "media/vips-support.h"

#define IPTC_MARKER "\x1c"

void pxw_metadata_clear(PxwMetadata *metadata)
{
  g_clear_pointer(&metadata->exif, g_bytes_unref);
  g_clear_pointer(&metadata->xmp, g_bytes_unref);
  g_clear_pointer(&metadata->iptc, g_bytes_unref);
}

static GBytes *get_blob(VipsImage *image, const char *name)
{
  const void *data;
  size_t size;
  if (!vips_image_get_typeof(image, name) || vips_image_get_blob(image, name, &data, &size) != 0)
    return NULL;
  return g_bytes_new(data, size);
}

/* ImageMagick and ExifTool put blocks into PNG as text: a name, a size and hexadecimal digits. */
static GBytes *parse_raw_profile(const char *text)
{
  g_auto(GStrv) lines = g_strsplit(text, "\n", 4);
  if (g_strv_length(lines) < 4)
    return NULL;

  GByteArray *block = g_byte_array_new();
  for (const char *digit = lines[3]; *digit; digit++) {
    if (g_ascii_isxdigit(digit[0]) && g_ascii_isxdigit(digit[1])) {
      pxw_bytes_add_number(block,
                           g_ascii_xdigit_value(digit[0]) * 16 + g_ascii_xdigit_value(digit[1]), 1);
      digit++;
    }
  }
  return g_byte_array_free_to_bytes(block);
}

/* `name` is the field of libvips, and `kind` the name of the same block in PNG's text. */
static GBytes *find_block(VipsImage *image, const char *name, const char *kind)
{
  GBytes *block = get_blob(image, name);
  g_autofree char *suffix = g_strconcat("-Raw profile type ", kind, NULL);
  g_auto(GStrv) fields = vips_image_get_fields(image);
  const char *text;

  for (char **field = fields; !block && *field; field++)
    if (g_str_has_suffix(*field, suffix) && vips_image_get_string(image, *field, &text) == 0)
      block = parse_raw_profile(text);
  return block;
}

typedef struct {
  const char *path;
  GBytes *file;
  PxwMetadata *found;
} Search;

static gboolean read_with_vips(gpointer data)
{
  const Search *search = data;
  PxwMetadata *found = search->found;
  g_autoptr(PxwVipsImage) image = pxw_vips_open(search->path, "");
  if (!image)
    return FALSE;

  PxwPngChunk chunk = {0};
  found->exif = pxw_png_find_chunk(search->file, "eXIf", &chunk)
                    ? g_bytes_new(chunk.data, chunk.size)
                    : find_block(image, VIPS_META_EXIF_NAME, "exif");
  found->xmp = find_block(image, VIPS_META_XMP_NAME, "xmp");
  found->iptc = find_block(image, VIPS_META_IPTC_NAME, "iptc");
  return TRUE;
}

static GBytes *get_tiff_block(TIFF *tiff, ttag_t tag)
{
  uint32_t size = 0;
  void *data = NULL;
  return TIFFGetField(tiff, tag, &size, &data) ? g_bytes_new(data, size) : NULL;
}

static void read_tiff(const char *path, GBytes *bytes, PxwMetadata *found)
{
  PxwTiffFile file = {0};
  found->exif = pxw_exif_extract(bytes);
  if (pxw_tiff_open(&file, path, "r")) {
    found->xmp = get_tiff_block(file.tiff, TIFFTAG_XMLPACKET);
    found->iptc = get_tiff_block(file.tiff, TIFFTAG_RICHTIFFIPTC);
    if (!found->iptc)
      found->iptc = get_tiff_block(file.tiff, TIFFTAG_PHOTOSHOP);
  }
  pxw_tiff_close(&file);
}

static GBytes *remove_prefix(GBytes *block, const char *prefix, gsize length)
{
  gsize start = pxw_bytes_start_with(block, prefix, length) ? length : 0;
  return g_bytes_new_from_bytes(block, start, g_bytes_get_size(block) - start);
}

static GBytes *correct_exif(GBytes *block, int width, int height)
{
  g_autoptr(GBytes) exif = remove_prefix(block, PXW_EXIF_PREFIX, sizeof PXW_EXIF_PREFIX);
  return pxw_exif_is_valid(exif) ? pxw_exif_correct(exif, width, height) : NULL;
}

static void replace(char **text, const char *pattern, const char *replacement)
{
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  char *result = g_regex_replace_literal(regex, *text, -1, 0, replacement, 0, NULL);
  if (result) {
    g_free(*text);
    *text = result;
  }
}

/* A property is an attribute or an element. `names` is a regular expression. */
static void set_xmp_number(char **xmp, const char *names, int number)
{
  g_autofree char *pattern = g_strdup_printf("\\b(?:%s)(?:\\s*=\\s*[\"']|>)\\s*\\K\\d+", names);
  g_autofree char *digits = g_strdup_printf("%d", number);
  replace(xmp, pattern, digits);
}

static GBytes *correct_xmp(GBytes *block, int width, int height)
{
  g_autoptr(GBytes) packet = remove_prefix(block, PXW_XMP_PREFIX, sizeof PXW_XMP_PREFIX);
  if (g_bytes_get_size(packet) == 0)
    return NULL;

  char *xmp = g_strndup(g_bytes_get_data(packet, NULL), g_bytes_get_size(packet));
  set_xmp_number(&xmp, "tiff:Orientation", 1);
  set_xmp_number(&xmp, "tiff:ImageWidth|exif:PixelXDimension", width);
  set_xmp_number(&xmp, "tiff:ImageLength|exif:PixelYDimension", height);
  replace(&xmp, "<(x[am]p:Thumbnails)\\b.*?</\\1>", "");
  return g_bytes_new_take(xmp, strlen(xmp));
}

/* Of Photoshop's resources, which also hold a thumbnail, only the records are kept. Each has a
 * signature and a number, a name with its length, and data with its size, both padded to be even.
 */
static GBytes *unwrap_iptc(GBytes *block)
{
  if (pxw_bytes_start_with(block, IPTC_MARKER, 1))
    return g_bytes_ref(block);

  g_autoptr(GBytes) list = remove_prefix(block, PXW_PHOTOSHOP_PREFIX, sizeof PXW_PHOTOSHOP_PREFIX);
  gsize end, key = strlen(PXW_IPTC_RESOURCE);
  const guint8 *bytes = g_bytes_get_data(list, &end);
  for (gsize at = 0; at + key < end;) {
    gsize start = at + key + ((bytes[at + key] + 2U) & ~1U) + 4;
    gsize size = start <= end ? pxw_bytes_get_number(bytes + start - 4, 4) : 0;
    if (start + size > end)
      break;
    if (memcmp(bytes + at, PXW_IPTC_RESOURCE, key) == 0 && size > 0)
      return g_bytes_new_from_bytes(list, start, size);
    at = start + size + size % 2;
  }
  return NULL;
}

PxwMetadata pxw_metadata_carry_over(const char *path, int width, int height)
{
  g_auto(PxwMetadata) found = {0};
  g_autoptr(GBytes) file = pxw_file_map(path, NULL);
  if (file && pxw_tiff_has_signature(file))
    read_tiff(path, file, &found);
  else if (file && pxw_vips_start(NULL))
    pxw_vips_run(read_with_vips, &(Search){path, file, &found}, NULL, NULL);

  return (PxwMetadata){
      .exif = found.exif ? correct_exif(found.exif, width, height) : NULL,
      .xmp = found.xmp ? correct_xmp(found.xmp, width, height) : NULL,
      .iptc = found.iptc ? unwrap_iptc(found.iptc) : NULL,
  };
}
