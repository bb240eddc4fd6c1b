/* What the parts of the canvas share. */
#pragma once

#include "canvas/arrange.h"
#include "canvas/canvas-scene.h"
#include "canvas/drawing-cache.h"

#define PXW_N_WIRE_LOOKS 3

typedef enum {
  PXW_DRAG_NONE,
  PXW_DRAG_PAN,
  PXW_DRAG_MOVE,
  PXW_DRAG_WIRE,
  PXW_DRAG_BOX,
  PXW_DRAG_CUT,
} PxwDragKind;

/* Any change to the graph cancels a drag, so the ports in it stay valid. */
typedef struct {
  PxwDragKind kind;
  graphene_point_t start, last; /* of the pointer, in graph coordinates */
  gboolean moved;               /* further than a click does */
  gboolean extending;           /* adds to the selection */

  /* Of a wire. */
  PxwPortView *anchor;    /* its fixed end */
  PxwPortView *unplugged; /* the input that it was pulled from, or NULL */
  PxwPortView *target;    /* where it would land, or NULL */

  PxwWire host;    /* of a move: the wire that the node would go into; `to` is NULL if none */
  GArray *stroke;  /* of a cut: graphene_point_t */
  GPtrArray *cuts; /* and the inputs (PxwPort) whose wires it has crossed */
} PxwDrag;

/* What the open search is for. Any change to the graph closes it, so the ports stay valid. */
typedef struct {
  graphene_point_t position; /* for the new node, in graph coordinates */
  const PxwPort *port;       /* to wire the choice to, or NULL */
  gboolean between;          /* the new node takes over the wires that leave `port` */
} PxwSearchPurpose;

typedef enum {
  PXW_SPACE_UP,
  PXW_SPACE_DOWN,
  PXW_SPACE_USED, /* still down, and it has served for a pan */
} PxwSpaceBar;

struct _PxwCanvas {
  GtkWidget parent_instance;
  PxwWorkspace *workspace;
  GHashTable *views;     /* name -> PxwNodeView */
  GHashTable *automatic; /* name -> graphene_point_t, for nodes that have no `@` */
  GArray *wires;         /* of PxwWire; NULL until asked for */
  PxwDrawingCache grid_drawing, wire_drawings[PXW_N_WIRE_LOOKS];
  PxwNodeView *failed_view; /* weak */
  GtkBuilder *menus;

  /* A point of the graph shows at origin + point * zoom. */
  graphene_point_t origin;
  double zoom;
  graphene_rect_t notes_extent;
  graphene_point_t shift; /* of the selection, which the graph does not know of yet */
  gboolean fitting;       /* the view follows the canvas's size until the user changes something */

  graphene_point_t pointer;
  gboolean has_pointer;
  PxwDrag drag;
  PxwDragKind tool; /* what the next drag will be, if a menu has said so */
  PxwSpaceBar space;
  double pinch_zoom; /* when the pinch began */
  graphene_point_t pinch_center;

  GSimpleActionGroup *actions;
  GtkWidget *context_menu; /* the last one shown, or NULL */
  GtkWidget *search;
  PxwSearchPurpose purpose;
};

/* Points are in graph coordinates, except those of zooming and panning. */

/* canvas.c */
/* The view above `previous`; with NULL, the lowest. */
PxwNodeView *pxw_canvas_next_view(PxwCanvas *self, PxwNodeView *previous);
void pxw_canvas_zoom_at(PxwCanvas *self, double factor, graphene_point_t fixed);
void pxw_canvas_pan(PxwCanvas *self, double dx, double dy);
/* The box around all nodes. */
graphene_rect_t pxw_canvas_get_extent(PxwCanvas *self);
void pxw_canvas_show_selection(PxwCanvas *self);
void pxw_canvas_point_popover(PxwCanvas *self, GtkWidget *popover, graphene_point_t at);
/* The output that feeds an input, or NULL. */
PxwPortView *pxw_canvas_find_upstream(PxwCanvas *self, PxwPortView *input);

/* canvas-actions.c */
void pxw_canvas_add_actions(PxwCanvas *self);
void pxw_canvas_update_actions(PxwCanvas *self);
/* Gives the focus to the node that was selected last, or else to the canvas. */
void pxw_canvas_focus_current(PxwCanvas *self);
void pxw_canvas_show_menu(PxwCanvas *self, gboolean of_node, graphene_point_t at);

/* canvas-drags.c */
/* Pulling at a wired input picks up that wire's end. */
void pxw_canvas_begin_wire(PxwCanvas *self, PxwPortView *port);
void pxw_canvas_continue_drag(PxwCanvas *self, graphene_point_t to);
void pxw_canvas_finish_drag(PxwCanvas *self);
void pxw_canvas_cancel_drag(PxwCanvas *self);
/* Cancels, and puts any moved nodes back. */
void pxw_canvas_abandon_drag(PxwCanvas *self);
graphene_rect_t pxw_drag_get_box(const PxwDrag *drag);
/* The first moves the selected views, and the second writes their places to the graph. */
void pxw_canvas_shift_selection(PxwCanvas *self, double dx, double dy);
void pxw_canvas_commit_positions(PxwCanvas *self, const char *merge_key);

/* canvas-drop.c, canvas-gestures.c and canvas-keys.c */
void pxw_canvas_add_drop_target(PxwCanvas *self);
void pxw_canvas_add_gestures(PxwCanvas *self);
void pxw_canvas_add_keys(PxwCanvas *self);

/* canvas-layout.c */
/* Positions the views of `statements`, which are in the order of pxw_outline_list(). */
void pxw_canvas_place_views(PxwCanvas *self, const GPtrArray *statements);

/* canvas-picking.c; each gives NULL if it finds nothing. */
PxwNodeView *pxw_canvas_pick_node(PxwCanvas *self, graphene_point_t at);
PxwPortView *pxw_canvas_pick_port(PxwCanvas *self, graphene_point_t at, double radius);
/* For the dragged wire: the port there, or else the likeliest port of the node there. */
PxwPortView *pxw_canvas_pick_target(PxwCanvas *self, graphene_point_t at);
/* The wire nearest the middle of `area`, of those that do not end at the node `ignored`. */
const PxwWire *pxw_canvas_pick_wire(PxwCanvas *self, graphene_rect_t area, const char *ignored);
/* The next node in a direction, of which one component is 1 or -1 and the other 0. */
PxwNodeView *pxw_canvas_pick_neighbor(PxwCanvas *self, PxwNodeView *from, int dx, int dy);
/* The inputs (PxwPort) at which the wires of a view's port end. Free the array. */
GPtrArray *pxw_canvas_list_plugs(PxwCanvas *self, const PxwPort *port);

/* canvas-search.c */
void pxw_canvas_add_search(PxwCanvas *self);
/* The corner of a new node whose heading is at that point. */
graphene_point_t pxw_canvas_hang_node(graphene_point_t at);
/* These offer new nodes for a loose wire, ports and new nodes for a port, and new nodes to go
 * into an output's wires. */
void pxw_canvas_search_at_wire_end(PxwCanvas *self, const PxwPort *port, graphene_point_t at);
void pxw_canvas_search_partner(PxwCanvas *self, PxwPortView *view);
void pxw_canvas_search_follower(PxwCanvas *self, PxwPortView *output);

/* canvas-scene.c */
/* A port's center, in graph coordinates. */
graphene_point_t pxw_canvas_locate_port(PxwPortView *port);

/* canvas-wires.c */
void pxw_canvas_snapshot_grid(PxwCanvas *self, GtkSnapshot *snapshot);
void pxw_canvas_snapshot_wires(PxwCanvas *self, GtkSnapshot *snapshot);
void pxw_canvas_snapshot_drag(PxwCanvas *self, GtkSnapshot *snapshot);
