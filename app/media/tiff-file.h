/* A file of libtiff that keeps its messages to itself. */
#pragma once

#include <glib.h>
#include <tiffio.h>

/* All zeros is closed. It must not move while it is open. */
typedef struct {
  TIFF *tiff;
  char *cause; /* of the first error, or NULL */
} PxwTiffFile;

/* `mode` is as for TIFFOpen(). */
gboolean pxw_tiff_open(PxwTiffFile *file, const char *path, const char *mode);
void pxw_tiff_close(PxwTiffFile *file);
/* Never NULL. */
const char *pxw_tiff_get_cause(const PxwTiffFile *file);

/* Whether the bytes start as TIFF or BigTIFF does. */
gboolean pxw_tiff_has_signature(GBytes *bytes);
