/* EXIF blocks, which are TIFF files without pixels.
 *
 * They are edited in place, not rebuilt as libexif would: makers' notes point to their values by
 * offsets, which hold only while nothing moves. Whatever lies out of bounds counts as absent. */
#pragma once

#include <glib.h>

#define PXW_EXIF_HEADER_SIZE 8

/* The tags of the first directory that hold text about a photo; ends in 0. */
extern const guint16 pxw_exif_text_tags[];

/* Whether it starts as a block must. */
gboolean pxw_exif_is_valid(GBytes *exif);
/* A block with what the first page of a TIFF file says about the photo; NULL if that is nothing. */
GBytes *pxw_exif_extract(GBytes *tiff);
/* A copy for an upright picture of this size, without the thumbnail. */
GBytes *pxw_exif_correct(GBytes *exif, int width, int height);

/* Tags of the first directory; NULL or 0 if absent. */
char *pxw_exif_get_text(GBytes *exif, guint16 tag);
guint32 pxw_exif_get_number(GBytes *exif, guint16 tag);
