/* Built programs in the user's cache folder, keyed by source, options, device and driver.
 *
 * Nothing here is an error: an entry that is damaged, or cannot be written, is merely missing.
 * Any number of threads and processes may share the folder. */
#pragma once

#include "runtime/device.h"

/* A cheap guess at whether pxw_disk_cache_load() will succeed. */
gboolean pxw_disk_cache_has(PxwDevice *device, const char *source);
/* The built program, or NULL. */
cl_program pxw_disk_cache_load(PxwDevice *device, const char *source);
/* Store a program after its kernels' first launch: PoCL's binary then holds their machine code,
 * and loading it compiles nothing. */
void pxw_disk_cache_store(PxwDevice *device, const char *source, cl_program program);
