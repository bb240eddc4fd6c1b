/* Mends what libvips makes of float TIFF with premultiplied alpha, as renderers write it.
 *
 * It divides the colors by alpha as if that ran up to 255, and does not say that it has. */
#pragma once

#include "media/vips-support.h"

/* `image` is as loaded from `path`. Leaves any other kind of picture alone. */
gboolean pxw_tiff_mend_alpha(VipsImage **image, const char *path);
