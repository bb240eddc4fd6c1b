/* Makes the steps of a flow: one for a node written in C, and those of inputs and outputs. */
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

/* These two add what turns the frame upright and converts its light. The first returns the last
 * of its steps; the second returns the step that the output is to read. */
PxwStep *pxw_instantiate_input(PxwPlace place, int frame, GError **error);
PxwStep *pxw_prepare_output(PxwPlace place, PxwStep *picture, const PxwFormat *format,
                            GError **error);

/* The size of a generator. */
void pxw_default_size(const PxwFlow *flow, int *width, int *height);
