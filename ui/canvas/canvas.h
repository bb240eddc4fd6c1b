/* The surface on which nodes are placed and wired. It pans and zooms.
 *
 * Emits "laid-out" whenever its nodes or its view of them may have moved. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"

#define PXW_TYPE_CANVAS (pxw_canvas_get_type())
G_DECLARE_FINAL_TYPE(PxwCanvas, pxw_canvas, PXW, CANVAS, GtkWidget)

void pxw_canvas_set_workspace(PxwCanvas *self, PxwWorkspace *workspace);
/* The menu of canvas-menu.ui. */
GMenuModel *pxw_canvas_get_menu(PxwCanvas *self);
/* To be inserted as "canvas" in an ancestor of all that shows that menu. */
GActionGroup *pxw_canvas_get_actions(PxwCanvas *self);

/* Marks the one node that cannot run, with the reason. A NULL `node` marks none. */
void pxw_canvas_show_failure(PxwCanvas *self, const char *node, const char *message);

/* Opens the node search under the pointer, or mid-canvas if the pointer is elsewhere. */
void pxw_canvas_search(PxwCanvas *self);
/* Adds a node in a free place near there. */
void pxw_canvas_add_node(PxwCanvas *self, const char *type);
/* Zooms about the middle. */
void pxw_canvas_zoom_by(PxwCanvas *self, double factor);
/* Shows the whole graph, at no more than its natural size. */
void pxw_canvas_fit(PxwCanvas *self);
