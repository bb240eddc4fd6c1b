/* Finds places for nodes. */
#include "canvas/canvas-private.h"

#include <math.h>

#include "canvas/floor-plan.h"
#include "graph/edit.h"

#define COLUMN_PITCH (PXW_NODE_VIEW_WIDTH + 42)
#define LANE_PITCH 130
#define NEW_NODE_HEIGHT 150
#define FARTHEST 4e6 /* beyond this, floats no longer hold whole pixels well */

static PxwNodeView *upstream_of(PxwCanvas *self, PxwPortView *port)
{
  return pxw_canvas_find_view(self, pxw_port_view_get_port(port)->from_node);
}

static PxwFloorPlan *survey(PxwCanvas *self)
{
  PxwFloorPlan *taken = pxw_floor_plan_new();
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));)
    pxw_floor_plan_add(taken, pxw_node_view_get_bounds(view));
  return taken;
}

/* View -> lane. Seen from the outputs, a node's first input continues its lane and each further
 * one starts a lower lane. So the main line is straight, with side branches below it. */
static GHashTable *assign_lanes(PxwCanvas *self, const GPtrArray *statements)
{
  GHashTable *lanes = g_hash_table_new(NULL, NULL);
  for (guint i = statements->len; i-- > 0;) {
    PxwNodeView *view =
        pxw_canvas_find_view(self, ((const PxwStatement *)statements->pdata[i])->name);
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

/* To the right of all that feeds it, and in its lane. */
static graphene_rect_t propose(PxwCanvas *self, PxwNodeView *view, guint lane)
{
  graphene_rect_t bounds = pxw_node_view_get_bounds(view);
  const GPtrArray *ports = pxw_node_view_get_ports(view);

  bounds.origin = (graphene_point_t){0, lane * LANE_PITCH};
  for (guint i = 0; i < ports->len; i++) {
    PxwNodeView *upstream = upstream_of(self, ports->pdata[i]);
    if (upstream)
      bounds.origin.x =
          fmax(bounds.origin.x, pxw_node_view_get_position(upstream).x + COLUMN_PITCH);
  }
  return bounds;
}

/* `views` are in the order of `statements`. */
static void lay_out_all(PxwCanvas *self, const GPtrArray *statements, const GPtrArray *views,
                        PxwFloorPlan *taken, float gap)
{
  g_autoptr(GHashTable) lanes = assign_lanes(self, statements);
  for (guint i = 0; i < views->len; i++) {
    PxwNodeView *view = views->pdata[i];
    guint lane = GPOINTER_TO_UINT(g_hash_table_lookup(lanes, view));
    graphene_rect_t bounds = pxw_floor_plan_sink(taken, propose(self, view, lane), gap);
    pxw_floor_plan_add(taken, bounds);
    pxw_node_view_set_position(view, bounds.origin);
  }
}

void pxw_canvas_place_views(PxwCanvas *self, const GPtrArray *statements)
{
  g_autoptr(PxwFloorPlan) taken = pxw_floor_plan_new();
  g_autoptr(GPtrArray) unplaced = g_ptr_array_new();

  /* A place that was found once is kept, so that nodes do not jump about as wires change. */
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    PxwNodeView *view = pxw_canvas_find_view(self, statement->name);
    graphene_point_t written = {CLAMP(statement->x, -FARTHEST, FARTHEST),
                                CLAMP(statement->y, -FARTHEST, FARTHEST)};
    const graphene_point_t *position =
        statement->has_position ? &written : g_hash_table_lookup(self->automatic, statement->name);
    if (position) {
      pxw_node_view_set_position(view, *position);
      pxw_floor_plan_add(taken, pxw_node_view_get_bounds(view));
    } else {
      g_ptr_array_add(unplaced, view);
    }
  }
  if (unplaced->len == 0)
    return;

  lay_out_all(self, statements, unplaced, taken, PXW_FLOOR_GAP);
  for (guint i = 0; i < unplaced->len; i++) {
    graphene_point_t position = pxw_node_view_get_position(unplaced->pdata[i]);
    g_hash_table_insert(self->automatic, g_strdup(pxw_node_view_get_name(unplaced->pdata[i])),
                        g_memdup2(&position, sizeof position));
  }
}

PxwDocument *pxw_canvas_pin_nodes(PxwCanvas *self, const char *const *names)
{
  g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(PxwPlacement));
  for (; *names; names++) {
    graphene_point_t at = pxw_node_view_get_position(pxw_canvas_find_view(self, *names));
    PxwPlacement placement = {*names, round(at.x), round(at.y)};
    g_array_append_val(placements, placement);
  }
  return pxw_edit_move_all(pxw_workspace_get_document(self->workspace),
                           (const PxwPlacement *)placements->data, placements->len);
}

PxwDocument *pxw_canvas_tidy(PxwCanvas *self)
{
  g_autoptr(GPtrArray) statements = pxw_outline_list(pxw_workspace_get_graph(self->workspace));
  g_autoptr(PxwFloorPlan) taken = pxw_floor_plan_new();
  g_autoptr(GPtrArray) views = g_ptr_array_new();
  g_autofree const char **names = g_new0(const char *, statements->len + 1);

  for (guint i = 0; i < statements->len; i++) {
    names[i] = ((const PxwStatement *)statements->pdata[i])->name;
    g_ptr_array_add(views, pxw_canvas_find_view(self, names[i]));
    /* The end of a loop is read before it is placed, and must not push its reader aside. */
    pxw_node_view_set_position(views->pdata[i], (graphene_point_t){-COLUMN_PITCH, 0});
  }
  lay_out_all(self, statements, views, taken, PXW_FLOOR_WIDE_GAP);
  return pxw_canvas_pin_nodes(self, names);
}

gboolean pxw_canvas_bound_nodes(PxwCanvas *self, const char *const *names, graphene_rect_t *bounds)
{
  gboolean found = FALSE;
  for (graphene_rect_t node; *names; names++) {
    if (pxw_canvas_get_node_bounds(self, *names, &node)) {
      graphene_rect_union(found ? bounds : &node, &node, bounds);
      found = TRUE;
    }
  }
  return found;
}

GStrv pxw_canvas_list_nodes_in(PxwCanvas *self, graphene_rect_t area)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(view);
    if (graphene_rect_contains_rect(&area, &bounds))
      g_strv_builder_add(names, pxw_node_view_get_name(view));
  }
  return g_strv_builder_end(names);
}

graphene_rect_t pxw_canvas_find_room_below(PxwCanvas *self, graphene_rect_t area)
{
  g_autoptr(PxwFloorPlan) taken = survey(self);
  return pxw_floor_plan_sink(taken, area, PXW_FLOOR_WIDE_GAP);
}

graphene_point_t pxw_canvas_find_room(PxwCanvas *self, graphene_point_t wish)
{
  static const int directions = 12, rings = 24;
  g_autoptr(PxwFloorPlan) taken = survey(self);
  graphene_rect_t visible = pxw_canvas_get_visible_area(self);

  for (int ring = 0; ring < rings; ring++) {
    for (int i = 0; i < directions; i++) {
      double radius = 2.0 * PXW_FLOOR_GAP * ring, angle = 2 * G_PI * i / directions;
      graphene_rect_t bounds =
          GRAPHENE_RECT_INIT(wish.x + radius * sin(angle), wish.y + radius * cos(angle),
                             PXW_NODE_VIEW_WIDTH, NEW_NODE_HEIGHT);
      if (graphene_rect_contains_rect(&visible, &bounds) && pxw_floor_plan_is_free(taken, bounds))
        return bounds.origin;
    }
  }
  return wish; /* better on top of another than out of sight */
}
