/* A row of the inspector: a parameter's name, its editor, the same value as text, and its menu. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"
#include "viewer/playback.h"

#define PXW_TYPE_PARAM_ROW (pxw_param_row_get_type())
G_DECLARE_FINAL_TYPE(PxwParamRow, pxw_param_row, PXW, PARAM_ROW, GtkListBoxRow)

/* What it points to must last as long as the workspace's present graph. */
typedef struct {
  PxwParam param;
  const PxwNodeType *type; /* of the node that gets the value; may be NULL for a `param` */
  const char *role;        /* what that node calls it */
} PxwRowSubject;

/* For a parameter of `node`, or with a NULL `node` a `param` of the graph. */
GtkWidget *pxw_param_row_new(PxwWorkspace *workspace, PxwPlayback *playback, const char *node,
                             const PxwRowSubject *subject);
/* Shows the value in the workspace's present graph, which must still have the parameter. */
void pxw_param_row_update(PxwParamRow *self);
