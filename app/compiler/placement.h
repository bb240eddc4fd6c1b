/* Puts a step into kernels, and takes it out again if they then pass a limit. Steps are placed from
 * the outputs back, readers before what they read. fuse.c decides what to try. */
#pragma once

#include "compiler/costs.h"

/* One way in which a kernel reads a step. */
typedef struct {
  PxwKernel *kernel;
  const PxwStep *reader;
  /* The stage that wants it at its own pixel, or in a tile. NULL if it is read from memory at any
   * position, in which case point work on it is done again for each read. */
  PxwStage *stage;
  gboolean tiled;
  int reach_x, reach_y; /* if tiled */
  double rereads;       /* without a stage: how often each pixel is read, weighted by the price */
} PxwUse;

typedef struct {
  PxwFlow *flow;
  const PxwTarget *target;
  const PxwCost *costs;
  GArray **uses;       /* of PxwUse, by step index */
  GHashTable *tallies; /* kernel -> PxwTally */
} PxwPlacement;

typedef enum {
  PXW_PLACED,
  PXW_TILES_TOO_LARGE,
  PXW_TOO_MUCH_OVERLAP,
  PXW_TOO_MUCH_CODE,
  PXW_TOO_MANY_PICTURES,
} PxwPlacing;

PxwPlacement pxw_placement_new(PxwFlow *flow);

/* Has each kernel that uses `step` compute it. Unless all can, changes nothing and says why. */
PxwPlacing pxw_place_with_readers(PxwPlacement *placement, PxwStep *step);
/* Makes `step` a sink of `kernel`, or of a new one if that is NULL, which always succeeds.
 * Returns the kernel, or NULL if the step does not fit. */
PxwKernel *pxw_place_as_sink(PxwPlacement *placement, PxwStep *step, PxwKernel *kernel);
