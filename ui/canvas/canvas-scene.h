/* Where things are on the canvas, for those who draw on it. All is in graph coordinates.
 *
 * The canvas emits "draw-under" before it draws wires and nodes, and "draw-over" after. Each has a
 * GtkSnapshot that is set up for graph coordinates. A handler should leave out what lies beyond
 * pxw_canvas_get_visible_area(), and call gtk_widget_queue_draw() on the canvas when it has news.
 * To take a press from the canvas, add a gesture in the capture phase and claim the sequence. */
#pragma once

#include "canvas/canvas.h"
#include "canvas/node-view.h"
#include "canvas/wire.h"

double pxw_canvas_get_zoom(PxwCanvas *self);
graphene_rect_t pxw_canvas_get_visible_area(PxwCanvas *self);
/* From the widget's coordinates, and back. */
graphene_point_t pxw_canvas_to_graph(PxwCanvas *self, graphene_point_t point);
graphene_point_t pxw_canvas_to_widget(PxwCanvas *self, graphene_point_t point);
/* Where the pointer is, or the middle of the canvas if it is elsewhere. */
graphene_point_t pxw_canvas_get_pointer(PxwCanvas *self);

/* NULL if there is no such node. The canvas updates its views on the workspace's "changed". */
PxwNodeView *pxw_canvas_find_view(PxwCanvas *self, const char *name);
/* Does so now. "view-updated" comes with each PxwNodeView, before their sizes are taken. */
void pxw_canvas_update_views(PxwCanvas *self);
/* Follows a node while it is dragged. FALSE if there is no such node. */
gboolean pxw_canvas_get_node_bounds(PxwCanvas *self, const char *name, graphene_rect_t *bounds);
/* Of PxwWire; borrowed until the graph or the layout changes. */
const GArray *pxw_canvas_get_wires(PxwCanvas *self);
/* Pans by as little as will bring `area` into view. */
void pxw_canvas_reveal(PxwCanvas *self, graphene_rect_t area);

/* How far a key moves things. */
#define PXW_CANVAS_NUDGE 24
/* A press that moves no farther is a click. */
#define PXW_CANVAS_CLICK_SLOP 3
/* FALSE if the press that a gesture has got is in one of the canvas's popovers. */
gboolean pxw_canvas_has_press(PxwCanvas *self, GtkGesture *gesture);
/* FALSE if the keys that reach the canvas are meant for one of its popovers. */
gboolean pxw_canvas_has_keys(PxwCanvas *self);
