/* A context of OpenEXR's C library that keeps its messages to itself. */
#pragma once

#include <glib.h>
#include <openexr.h>

#define PXW_HALF_MAX 65504.0F

/* All zeros is closed. */
typedef struct {
  exr_context_t context;
  const char *cause; /* of the latest error, or NULL */
} PxwExrFile;

gboolean pxw_exr_open(PxwExrFile *file, const char *path);
gboolean pxw_exr_create(PxwExrFile *file, const char *path);
void pxw_exr_close(PxwExrFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwExrFile, pxw_exr_close)

/* Whether a call succeeded. If not, the file has a cause. */
gboolean pxw_exr_check(PxwExrFile *file, exr_result_t result);
