/* Pictures of random pixels. */
#pragma once

#include "engine/picture.h"

/* RGBA8 in host memory, with padded rows. The same seed gives the same pixels. */
PxwPicture *noise_new(int width, int height, gboolean opaque, guint32 seed);
