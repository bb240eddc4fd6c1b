/* Where a plan's kernels lie among the nodes of its graph. Knows no widget. */
#pragma once

#include "compiler/compiler.h"

/* The kernels that have one set of nodes, and so one outline: most often a single kernel, but all
 * the passes inside a node or the rounds of a `repeat`. */
typedef struct {
  guint index;
  GArray *kernels; /* of guint, rising */
  char **nodes;
  guint level;        /* differs between regions that share a node, so that their outlines do */
  const char *anchor; /* the node that bears its label: if possible, one that is in it alone */
  guint tier;         /* how many earlier regions have that anchor */
} PxwRegion;

typedef struct PxwKernelMap PxwKernelMap;

/* `kernels`, of PxwKernelInfo, must outlive the map. NULL gives an empty map. */
PxwKernelMap *pxw_kernel_map_new(const GPtrArray *kernels);
void pxw_kernel_map_free(PxwKernelMap *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwKernelMap, pxw_kernel_map_free)

guint pxw_kernel_map_count(const PxwKernelMap *self);
/* NULL if there is no such kernel. */
const PxwKernelInfo *pxw_kernel_map_get_kernel(const PxwKernelMap *self, guint kernel);
const PxwRegion *pxw_kernel_map_get_region(const PxwKernelMap *self, guint kernel);
/* Of PxwRegion, in the order they first run: all, or those of a node (NULL if it has none). */
const GPtrArray *pxw_kernel_map_get_regions(const PxwKernelMap *self);
const GPtrArray *pxw_kernel_map_find_regions(const PxwKernelMap *self, const char *node);
/* The kernel that stores the picture on a wire for another to read, or -1 if it is not cut. */
int pxw_kernel_map_find_cut(const PxwKernelMap *self, const char *from, const char *to);

/* Its kernels as people count them: "2", "2–5" or "2, 4–5". */
char *pxw_region_format_numbers(const PxwRegion *region);
