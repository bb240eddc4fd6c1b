/* Makes the step of a node that is written in C. */
#pragma once

#include "compiler/values.h"

/* Where in the graph a step is being made. */
typedef struct {
  PxwFlow *flow;
  const char *name; /* of the step */
  const char *node; /* the top-level node */
} PxwPlace;

/* `arguments` holds the node's inputs and conformed parameters by name, and gains its @lets.
 * A reduction is two steps, and the second is returned. The error's message has no position. */
PxwStep *pxw_instantiate(PxwPlace place, const PxwNodeType *type, PxwEnvironment *arguments,
                         GError **error);

gboolean pxw_check_step_size(const PxwFlow *flow, const PxwStep *step, GError **error);

/* NULL if the graph has no main input, or it is not given. */
const PxwCompileInput *pxw_find_main_frame(const PxwFlow *flow);
/* The size of a generator. */
void pxw_default_size(const PxwFlow *flow, int *width, int *height);
