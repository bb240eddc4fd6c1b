/* Sizes a kernel's tiles for the device. */
#pragma once

#include "compiler/flow.h"

/* A halo's width is a multiple of this, which keeps every row a whole number of vectors. */
int pxw_halo_alignment(const PxwTarget *target);

/* On a GPU, whether a work-item's share of a stage is four pixels of a row, and not a column. */
gboolean pxw_stage_runs_across(const PxwStage *stage);

/* Sets the kernel's tile and work-group sizes. False if its stages fit in no tile. */
gboolean pxw_fit_tiles(const PxwTarget *target, PxwKernel *kernel);

/* The work-groups that cover the kernel's grid, across (0) or down (1). */
PxwTerm pxw_count_groups(const PxwFlow *flow, const PxwKernel *kernel, int axis);

/* The floats in a row, and the rows, of one channel of a stage's tile. */
int pxw_stage_columns(const PxwTarget *target, const PxwKernel *kernel, const PxwStage *stage);
int pxw_stage_rows(const PxwTarget *target, const PxwKernel *kernel, const PxwStage *stage);
/* How many times each pixel of a stage is computed, on average, as tiles overlap. */
double pxw_stage_overlap(const PxwKernel *kernel, const PxwStage *stage);
