#include "media/exif.h"

#include <string.h>
#include <tiff.h>

#include "media/file-bytes.h"

/* A directory is a count, its entries, and the offset of the next directory. */
#define ENTRY_SIZE 12
#define ENTRY_TYPE 2
#define ENTRY_COUNT 4
#define ENTRY_VALUE 8
#define MAX_COPIED_VALUE 4096

const guint16 pxw_exif_text_tags[] = {
    TIFFTAG_IMAGEDESCRIPTION, TIFFTAG_MAKE,   TIFFTAG_MODEL,     TIFFTAG_SOFTWARE,
    TIFFTAG_DATETIME,         TIFFTAG_ARTIST, TIFFTAG_COPYRIGHT, 0,
};

typedef struct {
  const guint8 *bytes;
  gsize size;
} Block;

static Block view(GBytes *bytes)
{
  return (Block){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}

static gboolean holds(Block block, guint64 offset, guint64 size)
{
  return offset <= block.size && size <= block.size - offset;
}

/* How far byte `index` of a number is shifted, in the byte order that `header` names. */
static guint get_shift(const guint8 *header, guint index, guint width)
{
  return 8 * (header[0] == 'M' ? width - 1 - index : index);
}

static guint32 get(Block block, gsize offset, guint width)
{
  guint32 number = 0;
  for (guint i = 0; holds(block, offset, width) && i < width; i++)
    number |= (guint32)block.bytes[offset + i] << get_shift(block.bytes, i, width);
  return number;
}

static void put(guint8 *bytes, gsize offset, guint width, guint32 number)
{
  for (guint i = 0; i < width; i++)
    bytes[offset + i] = (guint8)(number >> get_shift(bytes, i, width));
}

static gsize get_entry(gsize directory, guint index)
{
  return directory + 2 + (gsize)ENTRY_SIZE * index;
}

static guint count_entries(Block block, gsize directory)
{
  guint count = directory >= PXW_EXIF_HEADER_SIZE ? get(block, directory, 2) : 0;
  return holds(block, get_entry(directory, count), 0) ? count : 0;
}

static gsize get_first_directory(Block block)
{
  return get(block, 4, 4);
}

/* The entry's offset, or 0. */
static gsize find(Block block, gsize directory, guint16 tag)
{
  for (guint i = 0; i < count_entries(block, directory); i++)
    if (get(block, get_entry(directory, i), 2) == tag)
      return get_entry(directory, i);
  return 0;
}

static guint32 get_number(Block block, gsize directory, guint16 tag)
{
  gsize entry = find(block, directory, tag);
  guint width = get(block, entry + ENTRY_TYPE, 2) == TIFF_SHORT ? 2 : 4;
  return entry ? get(block, entry + ENTRY_VALUE, width) : 0;
}

/* The bytes of an entry's value; none if they are out of bounds. */
static Block get_value(Block block, gsize entry)
{
  static const guint8 type_sizes[] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4};
  guint type = get(block, entry + ENTRY_TYPE, 2);
  guint64 size = type < G_N_ELEMENTS(type_sizes) ? type_sizes[type] : 0;
  size *= get(block, entry + ENTRY_COUNT, 4);
  gsize offset = size > 4 ? get(block, entry + ENTRY_VALUE, 4) : entry + ENTRY_VALUE;
  return holds(block, offset, size) ? (Block){block.bytes + offset, size} : (Block){0};
}

gboolean pxw_exif_is_valid(GBytes *exif)
{
  return g_bytes_get_size(exif) > PXW_EXIF_HEADER_SIZE &&
         (pxw_bytes_start_with(exif, "II*\0", 4) || pxw_bytes_start_with(exif, "MM\0*", 4));
}

char *pxw_exif_get_text(GBytes *exif, guint16 tag)
{
  Block block = view(exif);
  gsize entry = find(block, get_first_directory(block), tag);
  Block value = entry ? get_value(block, entry) : (Block){0};
  return g_strndup((const char *)value.bytes, value.size);
}

guint32 pxw_exif_get_number(GBytes *exif, guint16 tag)
{
  return get_number(view(exif), get_first_directory(view(exif)), tag);
}

static gboolean is_link(guint tag)
{
  return tag == TIFFTAG_EXIFIFD || tag == TIFFTAG_GPSIFD;
}

static gboolean should_copy(Block tiff, gsize entry, gboolean first)
{
  guint tag = get(tiff, entry, 2);
  gsize size = get_value(tiff, entry).size;
  if (size == 0 || size > MAX_COPIED_VALUE)
    return FALSE;
  if (!first)
    return !is_link(tag) && tag != EXIFTAG_MAKERNOTE && tag != TIFFTAG_INTEROPERABILITYIFD;

  for (const guint16 *text = pxw_exif_text_tags; *text; text++)
    if (tag == *text)
      return TRUE;
  return is_link(tag);
}

static gsize append_zeros(GByteArray *exif, gsize size)
{
  gsize end = exif->len, start = end + end % 2;
  g_byte_array_set_size(exif, start + size);
  memset(exif->data + end, 0, exif->len - end);
  return start;
}

/* Returns the copy's offset. Its links still hold those of `tiff`. */
static gsize copy_directory(Block tiff, gsize directory, gboolean first, GByteArray *exif)
{
  guint total = count_entries(tiff, directory), count = 0;
  gsize start = append_zeros(exif, get_entry(0, total) + 4);

  for (guint i = 0; i < total; i++) {
    gsize from = get_entry(directory, i);
    if (!should_copy(tiff, from, first))
      continue;
    gsize to = get_entry(start, count++);
    memcpy(exif->data + to, tiff.bytes + from, ENTRY_SIZE);
    Block value = get_value(tiff, from);
    if (value.size > 4) {
      gsize offset = append_zeros(exif, value.size);
      memcpy(exif->data + offset, value.bytes, value.size);
      put(exif->data, to + ENTRY_VALUE, 4, offset);
    }
  }
  put(exif->data, start, 2, count);
  return start;
}

GBytes *pxw_exif_extract(GBytes *tiff)
{
  static const guint16 links[] = {TIFFTAG_EXIFIFD, TIFFTAG_GPSIFD};
  if (!pxw_exif_is_valid(tiff))
    return NULL;

  Block file = view(tiff);
  g_autoptr(GByteArray) exif = g_byte_array_new();
  g_byte_array_append(exif, file.bytes, PXW_EXIF_HEADER_SIZE);
  gsize first = copy_directory(file, get_first_directory(file), TRUE, exif);
  put(exif->data, 4, 4, first);

  for (guint i = 0; i < G_N_ELEMENTS(links); i++) {
    gsize entry = find((Block){exif->data, exif->len}, first, links[i]);
    if (!entry)
      continue;
    gsize copy =
        copy_directory(file, get_number(file, get_first_directory(file), links[i]), FALSE, exif);
    put(exif->data, entry + ENTRY_VALUE, 4, copy);
  }
  if (count_entries((Block){exif->data, exif->len}, first) == 0)
    return NULL;
  return g_byte_array_free_to_bytes(g_steal_pointer(&exif));
}

/* Changes a tag that `block` has, in its copy. */
static void set_number(Block block, guint8 *copy, gsize directory, guint16 tag, guint32 number)
{
  gsize entry = find(block, directory, tag);
  if (!entry)
    return;
  gboolean fits = number <= G_MAXUINT16;
  put(copy, entry + ENTRY_TYPE, 2, fits ? TIFF_SHORT : TIFF_LONG);
  put(copy, entry + ENTRY_COUNT, 4, 1);
  put(copy, entry + ENTRY_VALUE, 4, 0);
  put(copy, entry + ENTRY_VALUE, fits ? 2 : 4, number);
}

/* The second directory is the thumbnail's. Its pixels are wiped too, as they may show what was
 * cropped away. Returns the copy's size. */
static gsize remove_thumbnail(Block block, guint8 *copy, gsize first)
{
  gsize link = get_entry(first, count_entries(block, first)), second = get(block, link, 4);
  if (count_entries(block, first) == 0 || second == 0)
    return block.size;
  put(copy, link, 4, 0);

  gboolean jpeg = find(block, second, TIFFTAG_JPEGIFOFFSET) != 0;
  gsize start = get_number(block, second, jpeg ? TIFFTAG_JPEGIFOFFSET : TIFFTAG_STRIPOFFSETS);
  gsize size = get_number(block, second, jpeg ? TIFFTAG_JPEGIFBYTECOUNT : TIFFTAG_STRIPBYTECOUNTS);
  if (start <= PXW_EXIF_HEADER_SIZE || !holds(block, start, size))
    return block.size;
  memset(copy + start, 0, size);
  return start + size + 1 >= block.size ? start : block.size;
}

GBytes *pxw_exif_correct(GBytes *exif, int width, int height)
{
  Block block = view(exif);
  guint8 *copy = g_memdup2(block.bytes, block.size);
  gsize first = get_first_directory(block), photo = get_number(block, first, TIFFTAG_EXIFIFD);

  set_number(block, copy, first, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  set_number(block, copy, first, TIFFTAG_IMAGEWIDTH, width);
  set_number(block, copy, first, TIFFTAG_IMAGELENGTH, height);
  set_number(block, copy, photo, EXIFTAG_PIXELXDIMENSION, width);
  set_number(block, copy, photo, EXIFTAG_PIXELYDIMENSION, height);
  return g_bytes_new_take(copy, remove_thumbnail(block, copy, first));
}
