#include "canvas/canvas-private.h"

#include <math.h>

#define REVEAL_MARGIN 16

double pxw_canvas_get_zoom(PxwCanvas *self)
{
  return self->zoom;
}

graphene_point_t pxw_canvas_to_graph(PxwCanvas *self, graphene_point_t point)
{
  return (graphene_point_t){(point.x - self->origin.x) / self->zoom,
                            (point.y - self->origin.y) / self->zoom};
}

graphene_point_t pxw_canvas_to_widget(PxwCanvas *self, graphene_point_t point)
{
  return (graphene_point_t){self->origin.x + point.x * self->zoom,
                            self->origin.y + point.y * self->zoom};
}

graphene_rect_t pxw_canvas_get_visible_area(PxwCanvas *self)
{
  return (graphene_rect_t){pxw_canvas_to_graph(self, (graphene_point_t){0, 0}),
                           {gtk_widget_get_width(GTK_WIDGET(self)) / self->zoom,
                            gtk_widget_get_height(GTK_WIDGET(self)) / self->zoom}};
}

graphene_point_t pxw_canvas_get_pointer(PxwCanvas *self)
{
  if (self->has_pointer)
    return pxw_canvas_to_graph(self, self->pointer);
  graphene_rect_t visible = pxw_canvas_get_visible_area(self);
  graphene_point_t middle;
  graphene_rect_get_center(&visible, &middle);
  return middle;
}

PxwNodeView *pxw_canvas_find_view(PxwCanvas *self, const char *name)
{
  return name ? g_hash_table_lookup(self->views, name) : NULL;
}

gboolean pxw_canvas_get_node_bounds(PxwCanvas *self, const char *name, graphene_rect_t *bounds)
{
  PxwNodeView *view = pxw_canvas_find_view(self, name);
  if (view)
    *bounds = pxw_node_view_get_bounds(view);
  return view != NULL;
}

graphene_point_t pxw_canvas_locate_port(PxwPortView *port)
{
  GtkWidget *view = gtk_widget_get_ancestor(GTK_WIDGET(port), PXW_TYPE_NODE_VIEW);
  graphene_point_t corner = pxw_node_view_get_position(PXW_NODE_VIEW(view));
  graphene_point_t offset = pxw_port_view_locate(port, view);
  return (graphene_point_t){corner.x + offset.x, corner.y + offset.y};
}

const GArray *pxw_canvas_get_wires(PxwCanvas *self)
{
  if (self->wires)
    return self->wires;

  self->wires = g_array_new(FALSE, FALSE, sizeof(PxwWire));
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    for (guint i = 0; i < ports->len; i++) {
      PxwPortView *to = ports->pdata[i], *from = pxw_canvas_find_upstream(self, to);
      if (!from)
        continue;
      PxwWire wire = {pxw_port_view_get_port(from), pxw_port_view_get_port(to),
                      pxw_canvas_locate_port(from), pxw_canvas_locate_port(to)};
      g_array_append_val(self->wires, wire);
    }
  }
  return self->wires;
}

/* How far a span must move to lie within [0, room]; its start wins if it is too long. */
static double find_shift(double start, double length, double room)
{
  return fmax(REVEAL_MARGIN - start, fmin(0, room - REVEAL_MARGIN - start - length));
}

void pxw_canvas_reveal(PxwCanvas *self, graphene_rect_t area)
{
  GtkWidget *widget = GTK_WIDGET(self);
  graphene_point_t corner = pxw_canvas_to_widget(self, area.origin);
  double dx = find_shift(corner.x, area.size.width * self->zoom, gtk_widget_get_width(widget));
  double dy = find_shift(corner.y, area.size.height * self->zoom, gtk_widget_get_height(widget));
  if (dx != 0 || dy != 0)
    pxw_canvas_pan(self, dx, dy);
}
