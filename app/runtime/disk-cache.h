/* Built programs in the user's cache folder, keyed by source, options, device and driver.
 *
 * Nothing here is an error: an entry that is damaged, or cannot be written, is merely missing.
 * Any number of threads and processes may share the folder. */
#pragma once

#include "runtime/device.h"

/* For every folder in the cache: what lies there is code that will be run. */
#define PXW_CACHE_FOLDER_MODE 0700

/* A cheap guess at whether pxw_disk_cache_load() will succeed. */
gboolean pxw_disk_cache_has(const PxwDeviceInfo *info, const char *source);
/* The program's binary, or NULL. */
GBytes *pxw_disk_cache_load(const PxwDeviceInfo *info, const char *source);
void pxw_disk_cache_store(const PxwDeviceInfo *info, const char *source, GBytes *binary);
/* Removes the entries that were used longest ago until the rest take at most `limit` bytes. */
void pxw_disk_cache_trim(guint64 limit);
