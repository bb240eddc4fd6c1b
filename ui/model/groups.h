/* Commands that make, open and dissolve groups. Each keeps the pixels as they are and is one step
 * of the history, or else changes nothing, says why and returns FALSE. */
#pragma once

#include "model/workspace.h"

/* Moves the selected nodes into a new group, and selects a call of it. That takes their top left
 * corner in `placed`: the shown document, with a position for each. Inputs, outputs and
 * measurements stay outside. */
gboolean pxw_groups_gather(PxwWorkspace *workspace, const PxwDocument *placed);
/* Puts the body of the group that `node` calls in its place, from x, y on, and selects it. */
gboolean pxw_groups_dissolve(PxwWorkspace *workspace, const char *node, double x, double y);
/* Shows the body of the group that `node` calls. A built-in one, or one from a node file, is first
 * copied into the graph for this node alone. */
gboolean pxw_groups_enter(PxwWorkspace *workspace, const char *node);
