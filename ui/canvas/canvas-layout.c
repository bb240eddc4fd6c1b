/* Finds places for nodes that have none. */
#include "canvas/canvas-private.h"

#include <math.h>

#define COLUMN_PITCH (PXW_NODE_VIEW_WIDTH + 42)
#define LANE_PITCH 130
#define GAP 12
#define NEW_NODE_HEIGHT 150
#define FARTHEST 1e6 /* beyond this, floats no longer hold whole pixels well */

static PxwNodeView *view_of(PxwCanvas *self, const char *name)
{
  return name ? g_hash_table_lookup(self->views, name) : NULL;
}

static PxwNodeView *upstream_of(PxwCanvas *self, PxwPortView *port)
{
  return view_of(self, pxw_port_view_get_port(port)->from_node);
}

/* The first of `taken` (graphene_rect_t) that `bounds` comes too close to, or NULL. */
static const graphene_rect_t *find_obstacle(const GArray *taken, graphene_rect_t bounds)
{
  graphene_rect_inset(&bounds, 1 - GAP, 1 - GAP);
  for (guint i = 0; i < taken->len; i++)
    if (graphene_rect_intersection(&g_array_index(taken, graphene_rect_t, i), &bounds, NULL))
      return &g_array_index(taken, graphene_rect_t, i);
  return NULL;
}

/* View -> lane. Seen from the outputs, a node's first input continues its lane and each further
 * one starts a lower lane. So the main line is straight, with side branches below it. */
static GHashTable *assign_lanes(PxwCanvas *self, const GPtrArray *statements)
{
  GHashTable *lanes = g_hash_table_new(NULL, NULL);
  for (guint i = statements->len; i-- > 0;) {
    PxwNodeView *view = view_of(self, ((const PxwStatement *)statements->pdata[i])->name);
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    guint lane = GPOINTER_TO_UINT(g_hash_table_lookup(lanes, view));

    for (guint k = 0; k < ports->len; k++) {
      PxwNodeView *upstream = upstream_of(self, ports->pdata[k]);
      gpointer known;
      if (!upstream)
        continue;
      if (!g_hash_table_lookup_extended(lanes, upstream, NULL, &known) ||
          lane < GPOINTER_TO_UINT(known))
        g_hash_table_insert(lanes, upstream, GUINT_TO_POINTER(lane));
      lane++;
    }
  }
  return lanes;
}

/* To the right of all that feeds it, and in its lane or the first gap below. */
static graphene_rect_t lay_out(PxwCanvas *self, PxwNodeView *view, guint lane, const GArray *taken)
{
  graphene_rect_t bounds = pxw_node_view_get_bounds(view);
  const GPtrArray *ports = pxw_node_view_get_ports(view);
  const graphene_rect_t *obstacle;

  bounds.origin = (graphene_point_t){0, lane * LANE_PITCH};
  for (guint i = 0; i < ports->len; i++) {
    PxwNodeView *upstream = upstream_of(self, ports->pdata[i]);
    if (upstream)
      bounds.origin.x =
          fmax(bounds.origin.x, pxw_node_view_get_bounds(upstream).origin.x + COLUMN_PITCH);
  }
  while ((obstacle = find_obstacle(taken, bounds)))
    bounds.origin.y = obstacle->origin.y + obstacle->size.height + GAP;
  return bounds;
}

void pxw_canvas_place_views(PxwCanvas *self, const GPtrArray *statements)
{
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
  g_autoptr(GPtrArray) unplaced = g_ptr_array_new();

  /* A place that was found once is kept, so that nodes do not jump about as wires change. */
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    PxwNodeView *view = view_of(self, statement->name);
    graphene_point_t written = {CLAMP(statement->x, -FARTHEST, FARTHEST),
                                CLAMP(statement->y, -FARTHEST, FARTHEST)};
    const graphene_point_t *position =
        statement->has_position ? &written : g_hash_table_lookup(self->automatic, statement->name);
    if (position) {
      pxw_node_view_set_position(view, *position);
      graphene_rect_t bounds = pxw_node_view_get_bounds(view);
      g_array_append_val(taken, bounds);
    } else {
      g_ptr_array_add(unplaced, view);
    }
  }
  if (unplaced->len == 0)
    return;

  g_autoptr(GHashTable) lanes = assign_lanes(self, statements);
  for (guint i = 0; i < unplaced->len; i++) {
    PxwNodeView *view = unplaced->pdata[i];
    guint lane = GPOINTER_TO_UINT(g_hash_table_lookup(lanes, view));
    graphene_rect_t bounds = lay_out(self, view, lane, taken);
    g_array_append_val(taken, bounds);
    pxw_node_view_set_position(view, bounds.origin);
    g_hash_table_insert(self->automatic, g_strdup(pxw_node_view_get_name(view)),
                        g_memdup2(&bounds.origin, sizeof bounds.origin));
  }
}

graphene_point_t pxw_canvas_find_room(PxwCanvas *self, graphene_point_t wish)
{
  static const int directions = 12, rings = 24;
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t));
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(view);
    g_array_append_val(taken, bounds);
  }
  graphene_rect_t visible =
      GRAPHENE_RECT_INIT(-self->origin.x / self->zoom, -self->origin.y / self->zoom,
                         gtk_widget_get_width(GTK_WIDGET(self)) / self->zoom,
                         gtk_widget_get_height(GTK_WIDGET(self)) / self->zoom);

  for (int ring = 0; ring < rings; ring++) {
    for (int i = 0; i < directions; i++) {
      double radius = 2.0 * GAP * ring, angle = 2 * G_PI * i / directions;
      graphene_rect_t bounds =
          GRAPHENE_RECT_INIT(wish.x + radius * sin(angle), wish.y + radius * cos(angle),
                             PXW_NODE_VIEW_WIDTH, NEW_NODE_HEIGHT);
      if (graphene_rect_contains_rect(&visible, &bounds) && !find_obstacle(taken, bounds))
        return bounds.origin;
    }
  }
  return wish; /* better on top of another than out of sight */
}
