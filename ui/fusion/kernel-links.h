/* The wires on the canvas, as the kernels see them. */
#pragma once

#include "canvas/wire.h"
#include "fusion/kernel-map.h"

/* A wire, or one of a run of them through nodes that do no work, such as bypassed ones. */
typedef struct {
  const PxwWire *wire;
  const char *from, *to; /* the nodes at the ends of the run; both are in kernels */
  int cut;               /* on a run's last wire, the kernel that stores its picture; else -1 */
  gboolean joins;        /* the run is not cut */
} PxwLink;

/* Of PxwLink, which point into `wires`. */
GArray *pxw_links_list(const PxwKernelMap *map, const GArray *wires);
