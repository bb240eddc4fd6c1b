/* What a photo says about itself: EXIF, XMP and IPTC, free of any file format's wrapping. */
#pragma once

#include <glib.h>

/* What comes before these blocks in a JPEG file. Each counts with its final zero. */
#define PXW_EXIF_PREFIX "Exif\0"
#define PXW_XMP_PREFIX "http://ns.adobe.com/xap/1.0/"
#define PXW_PHOTOSHOP_PREFIX "Photoshop 3.0"
/* The resource that holds IPTC among those of Photoshop. */
#define PXW_IPTC_RESOURCE "8BIM\x04\x04"

/* Each may be NULL. */
typedef struct {
  GBytes *exif; /* as exif.h takes it */
  GBytes *xmp;
  GBytes *iptc; /* IIM records */
} PxwMetadata;

void pxw_metadata_clear(PxwMetadata *metadata);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwMetadata, pxw_metadata_clear)

/* That of a picture file, corrected for an upright picture of this size: the orientation and the
 * size are set, and thumbnails removed. What cannot be read is left out. */
PxwMetadata pxw_metadata_carry_over(const char *path, int width, int height);
