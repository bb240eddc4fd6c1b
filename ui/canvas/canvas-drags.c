/* What each kind of drag does as it begins, goes on and ends. */
#include "canvas/canvas-private.h"

#include <math.h>

#include "canvas/note-drawing.h"
#include "model/wiring-commands.h"
#include "widgets.h"

/* Lights the ports that a wire from `anchor` can end at and dims the rest; NULL restores them. */
static void mark_ports(PxwCanvas *self, PxwPortView *anchor)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  const PxwPort *fixed = anchor ? pxw_port_view_get_port(anchor) : NULL;
  g_autoptr(GHashTable) circular = fixed ? pxw_outline_list_circular(graph, fixed) : NULL;
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const GPtrArray *ports = pxw_node_view_get_ports(view);
    for (guint i = 0; i < ports->len; i++) {
      const PxwPort *port = pxw_port_view_get_port(ports->pdata[i]);
      gboolean judged = fixed && port != fixed;
      gboolean fits = judged && pxw_outline_can_wire(graph, fixed, port, circular);
      pxw_widget_set_class(ports->pdata[i], "unfit", judged && !fits);
      pxw_widget_set_class(ports->pdata[i], "fit", fits);
    }
  }
}

void pxw_canvas_begin_wire(PxwCanvas *self, PxwPortView *port)
{
  PxwPortView *upstream = pxw_canvas_find_upstream(self, port);
  self->drag.anchor = upstream ? upstream : port;
  self->drag.unplugged = self->drag.target = upstream ? port : NULL;
  mark_ports(self, self->drag.anchor);
}

static void finish_wire(PxwCanvas *self, const PxwDrag *drag)
{
  const PxwPort *anchor = pxw_port_view_get_port(drag->anchor);
  if (drag->target != drag->unplugged)
    pxw_command_rewire(self->workspace, anchor,
                       drag->target ? pxw_port_view_get_port(drag->target) : NULL,
                       drag->unplugged ? pxw_port_view_get_port(drag->unplugged) : NULL);
  else if (!drag->target && !pxw_canvas_pick_node(self, drag->last))
    pxw_canvas_search_at_wire_end(self, anchor, drag->last);
}

void pxw_canvas_shift_selection(PxwCanvas *self, double dx, double dy)
{
  for (const char *const *name = pxw_workspace_get_selection(self->workspace); *name; name++) {
    PxwNodeView *view = pxw_canvas_find_view(self, *name);
    graphene_point_t corner = pxw_node_view_get_position(view);
    pxw_node_view_set_position(view, (graphene_point_t){corner.x + dx, corner.y + dy});
  }
  self->shift.x += dx;
  self->shift.y += dy;
  pxw_canvas_pan(self, 0, 0);
}

graphene_point_t pxw_canvas_get_shift(PxwCanvas *self)
{
  return self->shift;
}

void pxw_canvas_commit_positions(PxwCanvas *self, const char *merge_key)
{
  g_autoptr(PxwDocument) pinned =
      pxw_canvas_pin_nodes(self, pxw_workspace_get_selection(self->workspace));
  PxwDocument *moved = pxw_notes_move(pinned, pxw_workspace_get_selected_notes(self->workspace),
                                      roundf(self->shift.x), roundf(self->shift.y));
  self->shift = (graphene_point_t){0, 0};
  pxw_workspace_apply(self->workspace, moved, merge_key);
}

/* The wire that the one selected node would go into, or NULL. */
static const PxwWire *find_host(PxwCanvas *self)
{
  const char *const *names = pxw_workspace_get_selection(self->workspace);
  graphene_rect_t bounds;
  if (!pxw_canvas_get_node_bounds(self, names[0], &bounds) || names[1] ||
      pxw_workspace_get_selected_notes(self->workspace)->len > 0)
    return NULL;
  const PxwWire *wire = pxw_canvas_pick_wire(self, bounds, names[0]);
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  return wire && pxw_wiring_can_insert(graph, names[0], wire->from, wire->to) ? wire : NULL;
}

static void finish_move(PxwCanvas *self, const PxwDrag *drag)
{
  if (!drag->host.to) {
    pxw_canvas_commit_positions(self, NULL);
    return;
  }
  const char *name = pxw_workspace_get_current(self->workspace);
  graphene_point_t corner = pxw_node_view_get_position(pxw_canvas_find_view(self, name));
  pxw_command_insert(self->workspace, name, roundf(corner.x), roundf(corner.y), drag->host.from,
                     drag->host.to);
}

graphene_rect_t pxw_drag_get_box(const PxwDrag *drag)
{
  graphene_rect_t box = {drag->start, {drag->last.x - drag->start.x, drag->last.y - drag->start.y}};
  return *graphene_rect_normalize(&box);
}

static gboolean is_boxed(PxwCanvas *self, const PxwDrag *drag, PxwNodeView *view)
{
  graphene_rect_t box = pxw_drag_get_box(drag), bounds = pxw_node_view_get_bounds(view);
  return graphene_rect_intersection(&box, &bounds, NULL) ||
         (drag->extending &&
          pxw_workspace_is_selected(self->workspace, pxw_node_view_get_name(view)));
}

/* Only those that lie wholly in the box, since one can be drawn inside a frame. */
static GArray *list_boxed_notes(PxwCanvas *self, const PxwDrag *drag)
{
  g_autoptr(GArray) notes = pxw_notes_list(pxw_workspace_get_document(self->workspace));
  graphene_rect_t box = pxw_drag_get_box(drag);
  GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < notes->len; i++) {
    graphene_rect_t bounds =
        pxw_note_get_bounds(&g_array_index(notes, PxwNote, i), GTK_WIDGET(self));
    if (graphene_rect_contains_rect(&box, &bounds) ||
        (drag->extending && pxw_workspace_is_note_selected(self->workspace, i)))
      g_array_append_val(indices, i);
  }
  return indices;
}

static void finish_box(PxwCanvas *self, const PxwDrag *drag)
{
  g_autoptr(GArray) notes = list_boxed_notes(self, drag);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));)
    if (is_boxed(self, drag, view))
      g_ptr_array_add(names, (gpointer)pxw_node_view_get_name(view));
  g_ptr_array_add(names, NULL);
  pxw_workspace_select_names(self->workspace, (const char *const *)names->pdata);
  for (guint i = 0; i < notes->len; i++)
    pxw_workspace_toggle_note(self->workspace, g_array_index(notes, guint, i));
}

static void extend_cut(PxwCanvas *self, graphene_point_t from, graphene_point_t to)
{
  PxwDrag *drag = &self->drag;
  const GArray *wires = pxw_canvas_get_wires(self);
  if (!drag->stroke) {
    drag->cuts = g_ptr_array_new();
    drag->stroke = g_array_new(FALSE, FALSE, sizeof from);
    g_array_append_val(drag->stroke, from);
  }
  g_array_append_val(drag->stroke, to);
  for (guint i = 0; i < wires->len; i++) {
    const PxwWire *wire = &g_array_index(wires, PxwWire, i);
    if (pxw_wire_crosses(wire, from, to) && !g_ptr_array_find(drag->cuts, wire->to, NULL))
      g_ptr_array_add(drag->cuts, (gpointer)wire->to);
  }
}

void pxw_canvas_continue_drag(PxwCanvas *self, graphene_point_t to)
{
  PxwDrag *drag = &self->drag;
  graphene_point_t from = drag->last;
  drag->last = to;
  gtk_widget_queue_draw(GTK_WIDGET(self));

  if (drag->kind == PXW_DRAG_PAN) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "grabbing");
    pxw_canvas_pan(self, (to.x - drag->start.x) * self->zoom, (to.y - drag->start.y) * self->zoom);
  } else if (drag->kind == PXW_DRAG_MOVE) {
    pxw_canvas_shift_selection(self, to.x - from.x, to.y - from.y);
    const PxwWire *host = find_host(self);
    drag->host = host ? *host : (PxwWire){0};
  } else if (drag->kind == PXW_DRAG_WIRE) {
    drag->target = pxw_canvas_pick_target(self, to);
  } else if (drag->kind == PXW_DRAG_BOX) {
    /* Only the views follow the box, which spares the inspector. */
    for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));)
      pxw_node_view_set_selected(view, is_boxed(self, drag, view));
  } else if (drag->kind == PXW_DRAG_CUT) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");
    extend_cut(self, from, to);
  }
}

void pxw_canvas_cancel_drag(PxwCanvas *self)
{
  if (self->drag.kind == PXW_DRAG_WIRE)
    mark_ports(self, NULL);
  if (self->drag.kind == PXW_DRAG_BOX)
    pxw_canvas_show_selection(self);
  g_clear_pointer(&self->drag.stroke, g_array_unref);
  g_clear_pointer(&self->drag.cuts, g_ptr_array_unref);
  self->drag = (PxwDrag){0};
  self->tool = PXW_DRAG_NONE;
  gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pxw_canvas_abandon_drag(PxwCanvas *self)
{
  const PxwDrag *drag = &self->drag;
  if (drag->kind == PXW_DRAG_MOVE)
    pxw_canvas_shift_selection(self, drag->start.x - drag->last.x, drag->start.y - drag->last.y);
  pxw_canvas_cancel_drag(self);
}

void pxw_canvas_finish_drag(PxwCanvas *self)
{
  g_autoptr(GPtrArray) cuts = g_steal_pointer(&self->drag.cuts);
  PxwDrag drag = self->drag;
  pxw_canvas_cancel_drag(self);
  if (drag.kind == PXW_DRAG_MOVE)
    finish_move(self, &drag);
  else if (drag.kind == PXW_DRAG_WIRE)
    finish_wire(self, &drag);
  else if (drag.kind == PXW_DRAG_BOX)
    finish_box(self, &drag);
  else if (cuts)
    pxw_command_cut(self->workspace, cuts);
}
