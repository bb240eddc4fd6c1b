/* Adds a step to one kernel: finds the stages that compute it, and records how it reads its inputs.
 * Whether the kernel can take it is for placement.c to judge. */
#pragma once

#include "compiler/placement.h"

/* What a kernel holds so far. */
typedef struct {
  int pictures; /* that it reads or writes in memory, counting each step not yet placed */
  guint tables;
  GHashTable *uses; /* step -> a GArray with those of its PxwUses that are this kernel's */
} PxwTally;

PxwTally *pxw_get_tally(const PxwPlacement *self, const PxwKernel *kernel);

/* Records the use, and gives `step` the tile that it calls for. */
void pxw_add_use(const PxwPlacement *self, PxwStep *step, PxwUse use);
/* Has `kernel` compute `step` for its uses there. Without tiles, a stencil reads from memory. */
void pxw_stage_step(const PxwPlacement *self, PxwKernel *kernel, PxwStep *step,
                    gboolean with_tiles);

/* These take back the uses of the two calls above, but leave the kernel and its counts alone. */
void pxw_drop_last_use(const PxwPlacement *self, const PxwStep *step);
void pxw_drop_uses_by(const PxwPlacement *self, const PxwStep *reader);
