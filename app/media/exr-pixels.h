/* Finds the picture among the channels of an OpenEXR file's first part, and decodes it. */
#pragma once

#include <gio/gio.h>

#include "media/exr-file.h"

typedef struct {
  const char *names[4]; /* of red, green, blue and alpha, or NULL; they belong to the file */
  gboolean gray;        /* red stands for all three */
  gboolean half;
  gboolean chroma; /* luminance, with color in channels of their own */
} PxwExrChannels;

PxwExrChannels pxw_exr_choose_channels(const PxwExrFile *file);

/* Fills `pixels`, zeros of the size of `window`, which is the data window, with RGBA as stored.
 * Green and blue of a gray picture, and alpha that the file lacks, are not meaningful. */
gboolean pxw_exr_read_pixels(PxwExrFile *file, const PxwExrChannels *channels,
                             const exr_attr_box2i_t *window, float *pixels,
                             GCancellable *cancellable);
