/* Turns the pointer's movements into panning, zooming, selecting, moving and wiring. */
#include "canvas/canvas-private.h"

#include <math.h>

#include "graph/edit.h"
#include "model/commands.h"
#include "widgets.h"

#define GRAB_RADIUS 11 /* around a port, to start a wire */
#define DROP_RADIUS 18 /* and to end one */
#define CLICK_SLOP 3
#define ZOOM_PER_NOTCH 1.12

static PxwNodeView *pick_node(PxwCanvas *self, graphene_point_t at)
{
  GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), at.x, at.y, GTK_PICK_DEFAULT);
  return picked ? (PxwNodeView *)gtk_widget_get_ancestor(picked, PXW_TYPE_NODE_VIEW) : NULL;
}

static PxwPortView *pick_port(PxwCanvas *self, graphene_point_t at, double radius)
{
  PxwNodeView *covering = pick_node(self, at);
  PxwPortView *nearest = NULL;
  radius *= self->zoom;

  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    for (guint i = 0; (!covering || view == covering) && i < ports->len; i++) {
      graphene_point_t center = pxw_port_view_locate(ports->pdata[i], GTK_WIDGET(self));
      double distance = graphene_point_distance(&center, &at, NULL, NULL);
      if (distance <= radius) {
        radius = distance;
        nearest = ports->pdata[i];
      }
    }
  }
  return nearest;
}

/* The port under the pointer, or else the likeliest port of the node under it. */
static PxwPortView *pick_target(PxwCanvas *self, graphene_point_t at)
{
  PxwPortView *target = pick_port(self, at, DROP_RADIUS);
  if (target)
    return target == self->drag.anchor ? NULL : target;

  const PxwPort *anchor = pxw_port_view_get_port(self->drag.anchor);
  PxwNodeView *view = pick_node(self, at);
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
  return target;
}

/* Dims the ports that a wire from `anchor` cannot end at; NULL restores them. */
static void mark_unfit_ports(PxwCanvas *self, PxwPortView *anchor)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    for (guint i = 0; i < ports->len; i++) {
      g_autofree char *refusal = NULL;
      if (anchor && ports->pdata[i] != anchor)
        refusal = pxw_outline_refuse_wire(graph, pxw_port_view_get_port(anchor),
                                          pxw_port_view_get_port(ports->pdata[i]));
      pxw_widget_set_class(ports->pdata[i], "unfit", refusal != NULL);
    }
  }
}

void pxw_canvas_cancel_drag(PxwCanvas *self)
{
  if (self->drag.kind == PXW_DRAG_WIRE)
    mark_unfit_ports(self, NULL);
  self->drag = (PxwDrag){0};
  gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Pulling at a wired input picks up that wire's end. */
static void begin_wire(PxwCanvas *self, PxwPortView *port)
{
  PxwPortView *upstream = pxw_canvas_find_upstream(self, port);
  self->drag.kind = PXW_DRAG_WIRE;
  self->drag.anchor = upstream ? upstream : port;
  self->drag.unplugged = self->drag.target = upstream ? port : NULL;
  mark_unfit_ports(self, self->drag.anchor);
}

static void begin_move(PxwCanvas *self, PxwNodeView *view, gboolean extend)
{
  const char *name = pxw_node_view_get_name(view);
  if (extend)
    pxw_workspace_toggle_selected(self->workspace, name);
  else if (!pxw_workspace_is_selected(self->workspace, name))
    pxw_workspace_select(self->workspace, name);
  gtk_widget_insert_before(GTK_WIDGET(view), GTK_WIDGET(self), NULL);
  self->drag.kind = PXW_DRAG_MOVE;
}

static gboolean is_extending(GtkGesture *gesture)
{
  return (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) &
          (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

static guint get_button(GtkGesture *gesture)
{
  return gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
}

static void on_drag_begin(PxwCanvas *self, double x, double y, GtkGesture *gesture)
{
  graphene_point_t at = {x, y};
  guint button = get_button(gesture);

  /* This commits any half-typed value, which may change the views, so it comes first. */
  gtk_widget_grab_focus(GTK_WIDGET(self));
  PxwPortView *port = pick_port(self, at, GRAB_RADIUS);
  PxwNodeView *view = pick_node(self, at);

  self->drag = (PxwDrag){.last = at};
  if (button == GDK_BUTTON_PRIMARY && port)
    begin_wire(self, port);
  else if (button == GDK_BUTTON_PRIMARY && view)
    begin_move(self, view, is_extending(gesture));
  else
    self->drag.kind = PXW_DRAG_PAN;
}

static void move_selection(PxwCanvas *self, double dx, double dy)
{
  for (const char *const *name = pxw_workspace_get_selection(self->workspace); *name; name++) {
    PxwNodeView *view = g_hash_table_lookup(self->views, *name);
    graphene_point_t corner = pxw_node_view_get_bounds(view).origin;
    pxw_node_view_set_position(view, (graphene_point_t){corner.x + dx, corner.y + dy});
  }
  pxw_canvas_pan(self, 0, 0);
}

static void on_drag_update(PxwCanvas *self, double offset_x, double offset_y, GtkGesture *gesture)
{
  PxwDrag *drag = &self->drag;
  drag->moved |= hypot(offset_x, offset_y) > CLICK_SLOP;
  if (!drag->moved)
    return;

  double x, y;
  gtk_gesture_get_point(gesture, gtk_gesture_get_last_updated_sequence(gesture), &x, &y);
  double dx = x - drag->last.x, dy = y - drag->last.y;
  drag->last = (graphene_point_t){x, y};

  if (drag->kind == PXW_DRAG_PAN) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    pxw_canvas_pan(self, dx, dy);
  } else if (drag->kind == PXW_DRAG_MOVE) {
    move_selection(self, dx / self->zoom, dy / self->zoom);
  } else if (drag->kind == PXW_DRAG_WIRE) {
    drag->target = pick_target(self, drag->last);
    gtk_widget_queue_draw(GTK_WIDGET(self));
  }
}

static void finish_move(PxwCanvas *self)
{
  g_autoptr(GArray) placements = g_array_new(FALSE, FALSE, sizeof(PxwPlacement));
  for (const char *const *name = pxw_workspace_get_selection(self->workspace); *name; name++) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(g_hash_table_lookup(self->views, *name));
    PxwPlacement placement = {*name, roundf(bounds.origin.x), roundf(bounds.origin.y)};
    g_array_append_val(placements, placement);
  }
  PxwDocument *moved = pxw_edit_move_all(pxw_workspace_get_document(self->workspace),
                                         (const PxwPlacement *)placements->data, placements->len);
  pxw_workspace_apply(self->workspace, moved, NULL);
}

static void finish_wire(PxwCanvas *self, const PxwDrag *drag)
{
  if (drag->target != drag->unplugged)
    pxw_command_rewire(self->workspace, pxw_port_view_get_port(drag->anchor),
                       drag->target ? pxw_port_view_get_port(drag->target) : NULL,
                       drag->unplugged ? pxw_port_view_get_port(drag->unplugged) : NULL);
}

static void finish_click(PxwCanvas *self, const PxwDrag *drag, GtkGesture *gesture)
{
  PxwNodeView *view = pick_node(self, drag->last);
  if (get_button(gesture) == GDK_BUTTON_SECONDARY) {
    self->pointer = drag->last;
    self->has_pointer = TRUE;
    pxw_canvas_search(self);
  } else if (get_button(gesture) == GDK_BUTTON_PRIMARY && !is_extending(gesture)) {
    pxw_workspace_select(self->workspace, view ? pxw_node_view_get_name(view) : NULL);
  }
}

static void on_drag_end(PxwCanvas *self, double offset_x, double offset_y, GtkGesture *gesture)
{
  PxwDrag drag = self->drag;
  pxw_canvas_cancel_drag(self);
  if (drag.kind != PXW_DRAG_NONE && !drag.moved)
    finish_click(self, &drag, gesture);
  else if (drag.kind == PXW_DRAG_MOVE)
    finish_move(self);
  else if (drag.kind == PXW_DRAG_WIRE)
    finish_wire(self, &drag);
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

static gboolean on_scroll(PxwCanvas *self, double dx, double dy, GtkEventController *controller)
{
  gboolean touchpad = gtk_event_controller_scroll_get_unit(
                          GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_SURFACE;
  if (touchpad)
    pxw_canvas_pan(self, -dx, -dy);
  else
    pxw_canvas_zoom_at(self, pow(ZOOM_PER_NOTCH, -dy), self->pointer);
  return GDK_EVENT_STOP;
}

void pxw_canvas_add_gestures(PxwCanvas *self)
{
  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  pxw_observe(drag, "drag-begin", on_drag_begin, self);
  pxw_observe(drag, "drag-update", on_drag_update, self);
  pxw_observe(drag, "drag-end", on_drag_end, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));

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
