/* The OpenCL C in kernels/, from which each program takes only what it uses. */
#pragma once

#include "compiler/text.h"

gboolean pxw_library_defines(gboolean gpu_shape, const char *name);

/* Adds to `out` all that `code` needs, each declaration after those that it needs in turn. */
void pxw_library_write(gboolean gpu_shape, const char *code, PxwText *out);
