/* Says what people are told of a kernel: its nodes, its cut, its traffic and its listing. */
#pragma once

#include "compiler/writer.h"

typedef struct {
  PxwArena *arena;     /* where the descriptions go */
  GPtrArray **readers; /* by step, if it is stored: the steps that read or measure it */
} PxwDescriber;

/* For a flow that has been fused. It lasts as long as the flow. */
PxwDescriber pxw_describer_new(const PxwFlow *flow, PxwArena *arena);

/* Of the flow's kernel at `index`, which `writer` has written as the plan's `program`. */
PxwKernelInfo *pxw_describe_kernel(const PxwDescriber *describer, const PxwWriter *writer,
                                   guint index, int program);
