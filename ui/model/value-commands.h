/* What can be done with a parameter besides setting it. Each command is one step of the history.
 * Values are .weld source text, and a NULL `node` means a `param` of the graph. */
#pragma once

#include "model/workspace.h"

/* What would be wrong if the parameter had this text, or NULL. */
char *pxw_value_find_fault(const PxwGraph *graph, const char *node, const char *param,
                           const char *text);

/* Whether a `param` can hold it: nothing in it is computed. */
gboolean pxw_value_is_literal(const PxwExpr *value);
/* Moves a literal value into a new `param` that has the parameter's range and help. */
void pxw_command_expose(PxwWorkspace *workspace, const char *node, const PxwParam *param);
/* A parameter that is given the `param` called `name` as it is, and its node's type. NULL if there
 * is none, or if there are several of different types. */
const PxwParam *pxw_value_find_use(const PxwGraph *graph, const char *name,
                                   const PxwNodeType **type);

/* Sets the weights of a `convolve` together with their number in a row. */
void pxw_command_set_kernel(PxwWorkspace *workspace, const char *node, const GArray *weights,
                            int width);
/* Makes a `repeat` apply another type of node, and drops the arguments that this one lacks. */
void pxw_command_set_repeated(PxwWorkspace *workspace, const char *node, const char *type);
