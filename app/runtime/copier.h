/* Kernels that only copy memory: the yardstick for a kernel that reads and writes as much. Which
 * way of copying is fastest depends on the device, so there are several. */
#pragma once

#include "runtime/device.h"

#define PXW_COPIER_WAYS 3

typedef struct PxwCopier PxwCopier;

PxwCopier *pxw_copier_new(PxwDevice *device, gsize bytes, GError **error);
void pxw_copier_free(PxwCopier *copier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwCopier, pxw_copier_free)

/* Copies once, waits, and gives the device time. */
gboolean pxw_copier_run(PxwCopier *copier, guint way, double *milliseconds, GError **error);
/* The buffers, of at least the size asked for. The source starts out filled with noise. */
cl_mem pxw_copier_get_source(const PxwCopier *copier);
cl_mem pxw_copier_get_target(const PxwCopier *copier);
