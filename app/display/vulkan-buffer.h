/* GPU memory that can be handed to other APIs as file descriptors.
 *
 * Neither OpenCL nor OpenGL can export memory, so Vulkan allocates it. Its loader is opened at run
 * time and need not be installed. */
#pragma once

#include <glib.h>

#define PXW_UUID_SIZE 16

typedef struct PxwVulkan PxwVulkan;

/* Opens the GPU that has this UUID. */
PxwVulkan *pxw_vulkan_new(const guint8 uuid[PXW_UUID_SIZE], GError **error);
void pxw_vulkan_free(PxwVulkan *self);

/* Replaces the one buffer with another of at least `size` bytes. Returns the size of its memory,
 * which importers must be told, or 0. The memory is not a dedicated allocation. */
gsize pxw_vulkan_allocate(PxwVulkan *self, gsize size, GError **error);
/* A new opaque descriptor of that memory, or -1. */
int pxw_vulkan_export(PxwVulkan *self, GError **error);
