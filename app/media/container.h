/* Tells from a file's bytes which library should read it, and whether it was cut short. */
#pragma once

#include <glib.h>

typedef enum {
  PXW_CONTAINER_STILL,
  PXW_CONTAINER_Y4M,
  PXW_CONTAINER_OTHER, /* video, if anything */
} PxwContainer;

/* Fails for a file that is missing, unreadable, empty, or shorter than it declares itself to be.
 * Demuxers take the last for an ordinary end. A pipe is not touched, and counts as Y4M. */
gboolean pxw_container_examine(const char *path, PxwContainer *container, GError **error);
