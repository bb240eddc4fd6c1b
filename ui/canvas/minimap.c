#include "canvas/minimap.h"

#include <math.h>

#include "canvas/canvas-private.h"
#include "widgets.h"

#define MARGIN 80 /* around the graph, in its own units */

struct _PxwMinimap {
  GtkWidget parent_instance;
  PxwCanvas *canvas;
};

G_DEFINE_FINAL_TYPE(PxwMinimap, pxw_minimap, GTK_TYPE_WIDGET)

/* A point of the graph shows at offset + point * scale. */
typedef struct {
  graphene_point_t offset;
  double scale;
} Projection;

static Projection get_projection(PxwMinimap *self)
{
  double width = gtk_widget_get_width(GTK_WIDGET(self));
  double height = gtk_widget_get_height(GTK_WIDGET(self));
  graphene_rect_t all = pxw_canvas_get_extent(self->canvas);
  graphene_point_t center;
  graphene_rect_inset(&all, -MARGIN, -MARGIN);
  graphene_rect_get_center(&all, &center);
  double scale = fmin(width / all.size.width, height / all.size.height);
  return (Projection){{width / 2 - center.x * scale, height / 2 - center.y * scale}, scale};
}

static graphene_rect_t project(const Projection *projection, graphene_rect_t area)
{
  graphene_rect_scale(&area, projection->scale, projection->scale, &area);
  return *graphene_rect_offset(&area, projection->offset.x, projection->offset.y);
}

static void pxw_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  PxwMinimap *self = PXW_MINIMAP(widget);
  Projection projection = get_projection(self);
  GdkRGBA plain = pxw_widget_lookup_color(self, "window_fg_color", 0.35);
  GdkRGBA accent = pxw_widget_lookup_color(self, "accent_color", 1);
  GdkRGBA tint = pxw_widget_lookup_color(self, "accent_color", 0.1);

  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self->canvas, view));) {
    graphene_rect_t box = project(&projection, pxw_node_view_get_bounds(view));
    gtk_snapshot_append_color(snapshot, pxw_node_view_is_selected(view) ? &accent : &plain, &box);
  }
  graphene_rect_t visible = project(&projection, pxw_canvas_get_visible_area(self->canvas));
  GskRoundedRect outline;
  gtk_snapshot_append_color(snapshot, &tint, &visible);
  gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&outline, &visible, 2),
                             (const float[]){1, 1, 1, 1},
                             (const GdkRGBA[]){accent, accent, accent, accent});
}

static void on_drag(PxwMinimap *self, double unused_x, double unused_y, GtkGesture *gesture)
{
  Projection projection = get_projection(self);
  graphene_rect_t visible = project(&projection, pxw_canvas_get_visible_area(self->canvas));
  graphene_point_t center;
  double x, y, factor = pxw_canvas_get_zoom(self->canvas) / projection.scale;
  graphene_rect_get_center(&visible, &center);
  if (gtk_gesture_get_bounding_box_center(gesture, &x, &y))
    pxw_canvas_pan(self->canvas, (center.x - x) * factor, (center.y - y) * factor);
}

void pxw_minimap_set_canvas(PxwMinimap *self, PxwCanvas *canvas)
{
  self->canvas = canvas;
  pxw_observe(canvas, "laid-out", gtk_widget_queue_draw, self);
  pxw_observe(canvas->workspace, "selection-changed", gtk_widget_queue_draw, self);
}

static void pxw_minimap_class_init(PxwMinimapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  widget_class->snapshot = pxw_minimap_snapshot;
  gtk_widget_class_set_css_name(widget_class, "minimap");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void pxw_minimap_init(PxwMinimap *self)
{
  GtkGesture *drag = gtk_gesture_drag_new();
  pxw_observe(drag, "drag-begin", on_drag, self);
  pxw_observe(drag, "drag-update", on_drag, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
