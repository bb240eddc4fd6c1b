/* What the parts of the canvas share. */
#pragma once

#include "canvas/arrange.h"
#include "canvas/canvas-scene.h"

typedef enum {
  PXW_DRAG_NONE,
  PXW_DRAG_PAN,
  PXW_DRAG_MOVE,
  PXW_DRAG_WIRE,
} PxwDragKind;

typedef struct {
  PxwDragKind kind;
  graphene_point_t last; /* where the pointer was, in widget coordinates */
  gboolean moved;        /* further than a click does */

  /* Of a wire. Any change to the graph cancels the drag, so these stay valid. */
  PxwPortView *anchor;    /* its fixed end */
  PxwPortView *unplugged; /* the input that it was pulled from, or NULL */
  PxwPortView *target;    /* where it would land, or NULL */
} PxwDrag;

struct _PxwCanvas {
  GtkWidget parent_instance;
  PxwWorkspace *workspace;
  GHashTable *views;     /* name -> PxwNodeView */
  GHashTable *automatic; /* name -> graphene_point_t, for nodes that have no `@` */
  GArray *wires;         /* of PxwWire; NULL until asked for */
  GtkBuilder *menus;

  /* A point of the graph shows at origin + point * zoom. */
  graphene_point_t origin;
  double zoom;
  gboolean fitting; /* the view follows the canvas's size until the user changes something */

  graphene_point_t pointer;
  gboolean has_pointer;
  PxwDrag drag;

  GtkWidget *search;
  graphene_point_t search_position; /* in graph coordinates */
};

/* canvas.c */
/* The view above `previous`; with NULL, the lowest. */
PxwNodeView *pxw_canvas_next_view(PxwCanvas *self, PxwNodeView *previous);
void pxw_canvas_zoom_at(PxwCanvas *self, double factor, graphene_point_t fixed);
void pxw_canvas_pan(PxwCanvas *self, double dx, double dy);
/* The output that feeds an input, or NULL. */
PxwPortView *pxw_canvas_find_upstream(PxwCanvas *self, PxwPortView *input);

/* canvas-gestures.c */
void pxw_canvas_add_gestures(PxwCanvas *self);
void pxw_canvas_cancel_drag(PxwCanvas *self);

/* canvas-layout.c */
/* Positions the views of `statements`, which are in the order of pxw_outline_list(). */
void pxw_canvas_place_views(PxwCanvas *self, const GPtrArray *statements);

/* canvas-scene.c */
/* A port's center, in graph coordinates. */
graphene_point_t pxw_canvas_locate_port(PxwPortView *port);

/* canvas-wires.c */
void pxw_canvas_snapshot_grid(PxwCanvas *self, GtkSnapshot *snapshot);
void pxw_canvas_snapshot_wires(PxwCanvas *self, GtkSnapshot *snapshot);
