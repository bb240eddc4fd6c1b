/* The passes, in the order that compiler.c runs them. Each is in the file of its name. */
#pragma once

#include "compiler/flow.h"

/* Turns the nodes that the outputs depend on into sized steps: groups are opened and bypassed
 * nodes passed over. The only pass that can fail. */
gboolean pxw_expand(PxwFlow *flow, GError **error);
/* The end of that: leaves interlaced inputs as they are unless a step would mix their fields. */
void pxw_keep_fields(PxwFlow *flow);
/* Changes nothing: PxwImageInfo's `row_reach` for each step, by index. Only directly after that. */
const int *pxw_find_row_reach(const PxwFlow *flow);
/* Finds the pictures that are opaque or gray, and drops the steps that this makes idle. */
void pxw_infer_traits(PxwFlow *flow);
/* Does once what the graph asks for twice. */
void pxw_merge_duplicates(PxwFlow *flow);
/* Makes each run of affine color steps one matrix. */
void pxw_fold_affine(PxwFlow *flow);
/* Picks the numbers that are written into programs, and the loops to unroll. */
void pxw_specialize(PxwFlow *flow);
/* Makes a list of each set of point steps that would take too long to build as straight code. */
void pxw_make_lists(PxwFlow *flow);
/* Divides the steps among kernels. */
void pxw_fuse(PxwFlow *flow);
