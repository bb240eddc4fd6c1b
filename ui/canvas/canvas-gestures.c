/* Decides what a press, a scroll or a pinch on the canvas means. */
#include "canvas/canvas-private.h"

#include <math.h>

#include "widgets.h"

#define GRAB_RADIUS 11 /* around a port, to start a wire */
#define ZOOM_PER_NOTCH 1.12

static guint get_button(GtkGesture *gesture)
{
  return gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
}

static gboolean is_held(gpointer controller, GdkModifierType modifiers)
{
  return (gtk_event_controller_get_current_event_state(controller) & modifiers) != 0;
}

static gboolean comes_from(gpointer controller, GdkInputSource source)
{
  GdkDevice *device = gtk_event_controller_get_current_event_device(controller);
  return device && gdk_device_get_source(device) == source;
}

static void grab_node(PxwCanvas *self, PxwNodeView *view)
{
  const char *name = pxw_node_view_get_name(view);
  if (self->drag.extending)
    pxw_workspace_toggle_selected(self->workspace, name);
  else if (!pxw_workspace_is_selected(self->workspace, name))
    pxw_workspace_select(self->workspace, name);
  gtk_widget_insert_before(GTK_WIDGET(view), GTK_WIDGET(self), NULL);
}

static PxwDragKind choose_drag(PxwCanvas *self, GtkGesture *gesture, gboolean on_port,
                               gboolean on_node)
{
  if (get_button(gesture) == GDK_BUTTON_SECONDARY)
    return PXW_DRAG_CUT;
  if (get_button(gesture) != GDK_BUTTON_PRIMARY || self->space != PXW_SPACE_UP)
    return PXW_DRAG_PAN;
  if (self->tool != PXW_DRAG_NONE)
    return self->tool;
  if (on_port || on_node)
    return on_port ? PXW_DRAG_WIRE : PXW_DRAG_MOVE;
  return comes_from(gesture, GDK_SOURCE_TOUCHSCREEN) ? PXW_DRAG_PAN : PXW_DRAG_BOX;
}

gboolean pxw_canvas_has_press(PxwCanvas *self, GtkGesture *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(gesture));
  return gdk_event_get_surface(event) ==
         gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self)));
}

static void on_drag_begin(PxwCanvas *self, double x, double y, GtkGesture *gesture)
{
  if (!pxw_canvas_has_press(self, gesture))
    return;

  /* This commits any half-typed value, which may change the views, so it comes first. */
  gtk_widget_grab_focus(GTK_WIDGET(self));
  graphene_point_t at = pxw_canvas_to_graph(self, (graphene_point_t){x, y});
  PxwPortView *port = pxw_canvas_pick_port(self, at, GRAB_RADIUS);
  PxwNodeView *view = pxw_canvas_pick_node(self, at);
  PxwDragKind kind = choose_drag(self, gesture, port != NULL, view != NULL);

  pxw_canvas_cancel_drag(self);
  self->drag =
      (PxwDrag){kind, at, at, .extending = is_held(gesture, GDK_SHIFT_MASK | GDK_CONTROL_MASK)};
  if (self->space == PXW_SPACE_DOWN)
    self->space = PXW_SPACE_USED;
  if (kind == PXW_DRAG_WIRE)
    pxw_canvas_begin_wire(self, port);
  else if (kind == PXW_DRAG_MOVE)
    grab_node(self, view);
}

static void on_drag_update(PxwCanvas *self, double offset_x, double offset_y, GtkGesture *gesture)
{
  double x, y;
  self->drag.moved |= hypot(offset_x, offset_y) > PXW_CANVAS_CLICK_SLOP;
  gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(gesture), &x, &y);
  if (self->drag.moved)
    pxw_canvas_continue_drag(
        self, pxw_canvas_to_graph(self, (graphene_point_t){x + offset_x, y + offset_y}));
}

static void on_motion(PxwCanvas *self, double x, double y)
{
  self->pointer = (graphene_point_t){x, y};
  self->has_pointer = TRUE;
}

static void on_leave(PxwCanvas *self)
{
  self->has_pointer = FALSE;
}

static void finish_click(PxwCanvas *self, const PxwDrag *drag, guint button)
{
  PxwNodeView *view = pxw_canvas_pick_node(self, drag->last);
  const char *name = view ? pxw_node_view_get_name(view) : NULL;
  if (button == GDK_BUTTON_PRIMARY && !drag->extending) {
    pxw_workspace_select(self->workspace, name);
  } else if (button == GDK_BUTTON_SECONDARY && (name || drag->extending)) {
    if (name && !pxw_workspace_is_selected(self->workspace, name))
      pxw_workspace_select(self->workspace, name);
    pxw_canvas_show_menu(self, name != NULL, drag->last);
  } else if (button == GDK_BUTTON_SECONDARY) {
    graphene_point_t at = pxw_canvas_to_widget(self, drag->last);
    on_motion(self, at.x, at.y);
    pxw_canvas_search(self);
  }
}

static void on_drag_end(PxwCanvas *self, double offset_x, double offset_y, GtkGesture *gesture)
{
  PxwDrag drag = self->drag;
  if (drag.moved) {
    pxw_canvas_finish_drag(self);
  } else if (drag.kind != PXW_DRAG_NONE) {
    pxw_canvas_cancel_drag(self);
    finish_click(self, &drag, get_button(gesture));
  }
}

static gboolean on_scroll(PxwCanvas *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
  PxwScroll scroll = pxw_scroll_interpret(controller, dx, dy);
  if (scroll.zooms)
    pxw_canvas_zoom_at(self, pow(ZOOM_PER_NOTCH, scroll.notches), self->pointer);
  else
    pxw_canvas_pan(self, scroll.across, scroll.down);
  return GDK_EVENT_STOP;
}

static graphene_point_t get_center(GtkGesture *gesture)
{
  double x = 0, y = 0;
  gtk_gesture_get_bounding_box_center(gesture, &x, &y);
  return (graphene_point_t){x, y};
}

static void on_pinch_begin(PxwCanvas *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  pxw_canvas_abandon_drag(self);
  self->pinch_zoom = self->zoom;
  self->pinch_center = get_center(gesture);
}

static void on_pinch(PxwCanvas *self, double scale, GtkGesture *gesture)
{
  graphene_point_t center = get_center(gesture);
  pxw_canvas_pan(self, center.x - self->pinch_center.x, center.y - self->pinch_center.y);
  pxw_canvas_zoom_at(self, self->pinch_zoom * scale / self->zoom, center);
  self->pinch_center = center;
}

void pxw_canvas_add_gestures(PxwCanvas *self)
{
  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  pxw_observe(drag, "drag-begin", on_drag_begin, self);
  pxw_observe(drag, "drag-update", on_drag_update, self);
  pxw_observe(drag, "drag-end", on_drag_end, self);
  pxw_observe(drag, "cancel", pxw_canvas_abandon_drag, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));

  GtkGesture *pinch = gtk_gesture_zoom_new();
  pxw_observe(pinch, "begin", on_pinch_begin, self);
  pxw_observe(pinch, "scale-changed", on_pinch, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pinch));

  GtkEventController *motion = gtk_event_controller_motion_new();
  pxw_observe(motion, "enter", on_motion, self);
  pxw_observe(motion, "motion", on_motion, self);
  pxw_observe(motion, "leave", on_leave, self);
  gtk_widget_add_controller(GTK_WIDGET(self), motion);

  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  pxw_observe(scroll, "scroll", on_scroll, self);
  gtk_widget_add_controller(GTK_WIDGET(self), scroll);
}
