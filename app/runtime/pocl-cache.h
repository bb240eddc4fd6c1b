/* Guards against trouble with PoCL's own cache, from which it loads every kernel. */
#pragma once

#include "runtime/device.h"

/* Gives PoCL a temporary folder until the process ends if its own is full or cannot be written, as
 * in a container without a home. It changes the environment, so only a program may call it, before
 * any other thread runs; libpixweld must not. */
void pxw_pocl_cache_ensure(void);
/* The options for one build from source. For PoCL they are new each time, which gives the build an
 * empty folder: it dies of a damaged file, and packs other processes' half-written ones. */
char *pxw_pocl_cache_make_options(const PxwDeviceInfo *info);
/* PoCL unpacks only the files of a binary that its cache lacks, and crashes on a damaged one. This
 * makes those that are there match `binary`; if it fails, the binary must not be loaded. Other
 * drivers' binaries pass. */
gboolean pxw_pocl_cache_mend(GBytes *binary);
