/* Walks and builds the chunks of a PNG file, for what libvips leaves out: animation and metadata.
 */
#pragma once

#include <glib.h>

#define PXW_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define PXW_PNG_SIGNATURE_SIZE 8

typedef struct {
  char type[5];
  const guint8 *data;
  guint32 size;
  gsize start, end; /* offsets in the file of the whole chunk */
} PxwPngChunk;

/* Steps to the next chunk; from all zeros, to the first. FALSE if no whole one follows, or if
 * `file` is no PNG. */
gboolean pxw_png_next_chunk(GBytes *file, PxwPngChunk *chunk);
/* The same, on to the next one of `type`. */
gboolean pxw_png_find_chunk(GBytes *file, const char *type, PxwPngChunk *chunk);
gboolean pxw_png_chunk_is_intact(const PxwPngChunk *chunk);

void pxw_png_add_chunk(GByteArray *file, const char *type, const void *data, gsize size);
