/* One node on the canvas: its heading, its ports and values, and its problems. */
#pragma once

#include "canvas/port-view.h"

#define PXW_NODE_VIEW_WIDTH 148

#define PXW_TYPE_NODE_VIEW (pxw_node_view_get_type())
G_DECLARE_FINAL_TYPE(PxwNodeView, pxw_node_view, PXW, NODE_VIEW, GtkWidget)

PxwNodeView *pxw_node_view_new(const char *name);
const char *pxw_node_view_get_name(PxwNodeView *self);
/* `problems` may be NULL. */
void pxw_node_view_update(PxwNodeView *self, const PxwGraph *graph, const PxwStatement *statement,
                          const char *problems);
/* Why the node could not run, or NULL. It shows unless the node has problems. */
void pxw_node_view_set_failure(PxwNodeView *self, const char *failure);
void pxw_node_view_set_selected(PxwNodeView *self, gboolean selected);
gboolean pxw_node_view_is_selected(PxwNodeView *self);
/* A picture under the heading, or none with NULL. Its slot has one size whatever the picture's. */
void pxw_node_view_set_thumbnail(PxwNodeView *self, GdkPaintable *thumbnail);
gboolean pxw_node_view_has_thumbnail(PxwNodeView *self);

/* Of PxwPortView, outputs first. They last until an update changes which ports there are. */
const GPtrArray *pxw_node_view_get_ports(PxwNodeView *self);
/* The output of that name, or with NULL the first; NULL if there is none. */
PxwPortView *pxw_node_view_find_output(PxwNodeView *self, const char *name);

/* In graph coordinates. */
void pxw_node_view_set_position(PxwNodeView *self, graphene_point_t position);
graphene_point_t pxw_node_view_get_position(PxwNodeView *self);
graphene_rect_t pxw_node_view_get_bounds(PxwNodeView *self);
