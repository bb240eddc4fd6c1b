/* The surface on which nodes are placed and wired. It pans and zooms. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"

#define PXW_TYPE_CANVAS (pxw_canvas_get_type())
G_DECLARE_FINAL_TYPE(PxwCanvas, pxw_canvas, PXW, CANVAS, GtkWidget)

void pxw_canvas_set_workspace(PxwCanvas *self, PxwWorkspace *workspace);
/* The menu of canvas-menu.ui. */
GMenuModel *pxw_canvas_get_menu(PxwCanvas *self);

/* Opens the node search under the pointer, or mid-canvas if the pointer is elsewhere. */
void pxw_canvas_search(PxwCanvas *self);
/* Zooms about the middle. */
void pxw_canvas_zoom_by(PxwCanvas *self, double factor);
/* Shows the whole graph, at no more than its natural size. */
void pxw_canvas_fit(PxwCanvas *self);
