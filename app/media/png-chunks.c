#include "media/png-chunks.h"

#include <string.h>
#include <zlib.h>

#include "media/file-bytes.h"

/* A chunk is its size, its type, its data, and a checksum of the last two. */
#define FIELD 4
#define OVERHEAD 12

gboolean pxw_png_next_chunk(GBytes *file, PxwPngChunk *chunk)
{
  gsize length, start = MAX(chunk->end, PXW_PNG_SIGNATURE_SIZE);
  const guint8 *bytes = g_bytes_get_data(file, &length);
  if (!pxw_bytes_start_with(file, PXW_PNG_SIGNATURE, PXW_PNG_SIGNATURE_SIZE) ||
      length - start < OVERHEAD)
    return FALSE;

  guint32 size = pxw_bytes_get_number(bytes + start, FIELD);
  if (size > length - start - OVERHEAD)
    return FALSE;
  const guint8 *type = bytes + start + FIELD;
  *chunk = (PxwPngChunk){
      .data = type + FIELD, .size = size, .start = start, .end = start + OVERHEAD + size};
  memcpy(chunk->type, type, FIELD);
  return TRUE;
}

gboolean pxw_png_find_chunk(GBytes *file, const char *type, PxwPngChunk *chunk)
{
  while (pxw_png_next_chunk(file, chunk))
    if (g_str_equal(chunk->type, type))
      return TRUE;
  return FALSE;
}

gboolean pxw_png_chunk_is_intact(const PxwPngChunk *chunk)
{
  return crc32_z(0, chunk->data - FIELD, FIELD + (gsize)chunk->size) ==
         pxw_bytes_get_number(chunk->data + chunk->size, FIELD);
}

void pxw_png_add_chunk(GByteArray *file, const char *type, const void *data, gsize size)
{
  pxw_bytes_add_number(file, size, FIELD);
  guint start = file->len;
  g_byte_array_append(file, (const guint8 *)type, FIELD);
  g_byte_array_append(file, data, size);
  pxw_bytes_add_number(file, crc32_z(0, file->data + start, file->len - start), FIELD);
}
