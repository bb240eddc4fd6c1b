/* A row of the inspector: a parameter's name, its editor, and the same value as text. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"

#define PXW_TYPE_PARAM_ROW (pxw_param_row_get_type())
G_DECLARE_FINAL_TYPE(PxwParamRow, pxw_param_row, PXW, PARAM_ROW, GtkListBoxRow)

/* For a parameter of `node`, or with a NULL `node` a `param` of the graph. What `param` points to
 * must last as long as the workspace's present graph. */
PxwParamRow *pxw_param_row_new(PxwWorkspace *workspace, const char *node, const PxwParam *param);
/* Shows the value in the workspace's present graph, which must still have the parameter. */
void pxw_param_row_update(PxwParamRow *self);
