/* Finds what lies at a point of the graph. */
#include "canvas/canvas-private.h"

#include <math.h>

#define DROP_RADIUS 18

PxwNodeView *pxw_canvas_pick_node(PxwCanvas *self, graphene_point_t at)
{
  PxwNodeView *topmost = NULL;
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(view);
    if (graphene_rect_contains_point(&bounds, &at))
      topmost = view;
  }
  return topmost;
}

PxwPortView *pxw_canvas_pick_port(PxwCanvas *self, graphene_point_t at, double radius)
{
  PxwNodeView *covering = pxw_canvas_pick_node(self, at);
  PxwPortView *nearest = NULL;

  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    for (guint i = 0; (!covering || view == covering) && i < ports->len; i++) {
      graphene_point_t center = pxw_canvas_locate_port(ports->pdata[i]);
      double distance = graphene_point_distance(&center, &at, NULL, NULL);
      if (distance <= radius) {
        radius = distance;
        nearest = ports->pdata[i];
      }
    }
  }
  return nearest;
}

PxwPortView *pxw_canvas_pick_target(PxwCanvas *self, graphene_point_t at)
{
  PxwPortView *target = pxw_canvas_pick_port(self, at, DROP_RADIUS);
  if (target)
    return target == self->drag.anchor ? NULL : target;

  const PxwPort *anchor = pxw_port_view_get_port(self->drag.anchor);
  PxwNodeView *view = pxw_canvas_pick_node(self, at);
  if (!view || g_str_equal(pxw_node_view_get_name(view), anchor->node))
    return NULL;

  const GPtrArray *ports = pxw_node_view_get_ports(view);
  for (guint i = 0; i < ports->len; i++) {
    const PxwPort *port = pxw_port_view_get_port(ports->pdata[i]);
    if (port->output == anchor->output || port->number != anchor->number)
      continue;
    if (!port->from_node || ports->pdata[i] == self->drag.unplugged)
      return ports->pdata[i];
    if (!target)
      target = ports->pdata[i];
  }
  /* With none that fits, any port will do to give the reason. */
  return target || ports->len == 0 ? target : ports->pdata[ports->len - 1];
}

const PxwWire *pxw_canvas_pick_wire(PxwCanvas *self, graphene_rect_t area, const char *ignored)
{
  const GArray *wires = pxw_canvas_get_wires(self);
  const PxwWire *nearest = NULL;
  double radius = area.size.height / 2;
  graphene_point_t center;
  graphene_rect_get_center(&area, &center);

  for (guint i = 0; i < wires->len; i++) {
    const PxwWire *wire = &g_array_index(wires, PxwWire, i);
    graphene_rect_t bounds = pxw_wire_get_bounds(wire);
    if (!graphene_rect_intersection(&bounds, &area, NULL) || !g_strcmp0(wire->to->node, ignored))
      continue;
    double distance = pxw_wire_get_distance(wire, center);
    if (distance <= radius) {
      radius = distance;
      nearest = wire;
    }
  }
  return nearest;
}

GPtrArray *pxw_canvas_list_plugs(PxwCanvas *self, const PxwPort *port)
{
  const GArray *wires = pxw_canvas_get_wires(self);
  GPtrArray *inputs = g_ptr_array_new();
  for (guint i = 0; i < wires->len; i++) {
    const PxwWire *wire = &g_array_index(wires, PxwWire, i);
    if (wire->from == port || wire->to == port)
      g_ptr_array_add(inputs, (gpointer)wire->to);
  }
  return inputs;
}

PxwNodeView *pxw_canvas_pick_neighbor(PxwCanvas *self, PxwNodeView *from, int dx, int dy)
{
  static const double sideways_cost = 2;
  graphene_point_t start = pxw_node_view_get_position(from);
  PxwNodeView *nearest = NULL;
  double least = INFINITY;

  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_point_t corner = pxw_node_view_get_position(view);
    double x = corner.x - start.x, y = corner.y - start.y;
    double ahead = x * dx + y * dy, cost = ahead + sideways_cost * fabs(x * dy - y * dx);
    if (ahead > 0 && cost < least) {
      least = cost;
      nearest = view;
    }
  }
  return nearest;
}
