/* Draws what lies under the nodes: the grid and the wires. */
#include "canvas/canvas-private.h"

#include <math.h>

#define GRID_PITCH 24
#define WIRE_WIDTH 2.5

void pxw_canvas_snapshot_grid(PxwCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET(self);
  graphene_rect_t area =
      GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  const graphene_size_t *size = &area.size;
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(self)), &color);
  color.alpha *= 0.14F;
  gdk_cairo_set_source_rgba(cr, &color);

  double pitch = GRID_PITCH * self->zoom;
  while (pitch < GRID_PITCH * 0.75)
    pitch *= 2;
  double left = fmod(self->origin.x, pitch), top = fmod(self->origin.y, pitch);
  for (int row = 0; top + row * pitch < size->height; row++)
    for (int column = 0; left + column * pitch < size->width; column++)
      cairo_rectangle(cr, round(left + column * pitch), round(top + row * pitch), 2, 2);
  cairo_fill(cr);
  cairo_destroy(cr);
}

/* A wire has the color that style.css gives its port. */
static void draw_wire(PxwCanvas *self, cairo_t *cr, PxwPortView *port, graphene_point_t from,
                      graphene_point_t to)
{
  GdkRGBA color;
  gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(port)), &color);
  gdk_cairo_set_source_rgba(cr, &color);

  double slack = fmax(fabs((double)to.x - from.x) / 2, 36 * self->zoom);
  cairo_move_to(cr, from.x, from.y);
  cairo_curve_to(cr, from.x + slack, from.y, to.x - slack, to.y, to.x, to.y);
  cairo_stroke(cr);
}

static void draw_dragged_wire(PxwCanvas *self, cairo_t *cr)
{
  const PxwDrag *drag = &self->drag;
  graphene_point_t fixed = pxw_port_view_locate(drag->anchor, GTK_WIDGET(self));
  graphene_point_t loose =
      drag->target ? pxw_port_view_locate(drag->target, GTK_WIDGET(self)) : drag->last;

  if (!drag->target || gtk_widget_has_css_class(GTK_WIDGET(drag->target), "unfit"))
    cairo_set_dash(cr, (const double[]){2 * self->zoom, 6 * self->zoom}, 2, 0);
  if (pxw_port_view_get_port(drag->anchor)->output)
    draw_wire(self, cr, drag->anchor, fixed, loose);
  else
    draw_wire(self, cr, drag->anchor, loose, fixed);
}

void pxw_canvas_snapshot_wires(PxwCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET(self);
  graphene_rect_t area =
      GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &area);

  cairo_set_line_width(cr, fmax(WIRE_WIDTH * self->zoom, 1));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    for (guint i = 0; i < ports->len; i++) {
      PxwPortView *to = ports->pdata[i], *from = pxw_canvas_find_upstream(self, to);
      if (from && to != self->drag.unplugged)
        draw_wire(self, cr, from, pxw_port_view_locate(from, widget),
                  pxw_port_view_locate(to, widget));
    }
  }
  if (self->drag.kind == PXW_DRAG_WIRE)
    draw_dragged_wire(self, cr);
  cairo_destroy(cr);
}
