/* The last pass: writes each kernel's program and lays out the plan that runs them. */
#pragma once

#include "compiler/flow.h"

/* The plan's memory goes into `arena`, so that it outlives the flow. `infos` gains a PxwKernelInfo,
 * also in `arena`, for each kernel. */
PxwPlan pxw_assemble(PxwFlow *flow, PxwArena *arena, GPtrArray *infos);
