#include "canvas/canvas-private.h"

#include <math.h>

#include "widgets.h"

#define MIN_ZOOM 0.2
#define MAX_ZOOM 2.5
#define FIT_MARGIN 20
#define OVERHANG 16 /* of a node's ports and shadow */

G_DEFINE_FINAL_TYPE(PxwCanvas, pxw_canvas, GTK_TYPE_WIDGET)

static guint draw_under_signal, draw_over_signal, laid_out_signal, view_updated_signal;

PxwNodeView *pxw_canvas_next_view(PxwCanvas *self, PxwNodeView *previous)
{
  GtkWidget *child = previous ? gtk_widget_get_next_sibling(GTK_WIDGET(previous))
                              : gtk_widget_get_first_child(GTK_WIDGET(self));
  while (child && !PXW_IS_NODE_VIEW(child))
    child = gtk_widget_get_next_sibling(child);
  return (PxwNodeView *)child;
}

PxwPortView *pxw_canvas_find_upstream(PxwCanvas *self, PxwPortView *input)
{
  const PxwPort *port = pxw_port_view_get_port(input);
  PxwNodeView *view = pxw_canvas_find_view(self, port->from_node);
  return view ? pxw_node_view_find_output(view, port->from_port) : NULL;
}

void pxw_canvas_show_selection(PxwCanvas *self)
{
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    const char *name = pxw_node_view_get_name(view);
    pxw_node_view_set_selected(view, pxw_workspace_is_selected(self->workspace, name));
  }
  pxw_canvas_update_actions(self);
}

static void on_node_focused(PxwCanvas *self, GtkEventController *controller)
{
  PxwNodeView *view = PXW_NODE_VIEW(gtk_event_controller_get_widget(controller));
  if (!pxw_workspace_is_selected(self->workspace, pxw_node_view_get_name(view)))
    pxw_workspace_select(self->workspace, pxw_node_view_get_name(view));
  if (gtk_widget_get_width(GTK_WIDGET(view)) > 0)
    pxw_canvas_reveal(self, pxw_node_view_get_bounds(view));
}

static PxwNodeView *ensure_view(PxwCanvas *self, const char *name)
{
  PxwNodeView *view = g_hash_table_lookup(self->views, name);
  if (view)
    return view;

  view = pxw_node_view_new(name);
  GtkEventController *focus = gtk_event_controller_focus_new();
  pxw_observe(focus, "enter", on_node_focused, self);
  gtk_widget_add_controller(GTK_WIDGET(view), focus);
  gtk_widget_set_parent(GTK_WIDGET(view), GTK_WIDGET(self));
  g_hash_table_insert(self->views, (gpointer)pxw_node_view_get_name(view), view);
  return view;
}

static gboolean is_gone(gpointer name, gpointer view, gpointer names)
{
  return !g_hash_table_contains(names, name);
}

static void drop_views_but(PxwCanvas *self, const GPtrArray *statements)
{
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < statements->len; i++)
    g_hash_table_add(names, ((const PxwStatement *)statements->pdata[i])->name);
  g_hash_table_foreach_remove(self->views, is_gone, names);
}

static void let_go_of_ports(PxwCanvas *self)
{
  pxw_canvas_cancel_drag(self);
  gtk_popover_popdown(GTK_POPOVER(self->search));
  g_clear_pointer(&self->wires, g_array_unref);
}

void pxw_canvas_update_views(PxwCanvas *self)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  g_autoptr(GPtrArray) statements = pxw_outline_list(graph);
  g_autoptr(GHashTable) problems = pxw_outline_map_problems(graph);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  g_autoptr(GtkWidget) focused_part =
      PXW_IS_NODE_VIEW(focus) || PXW_IS_PORT_VIEW(focus) ? g_object_ref(focus) : NULL;

  let_go_of_ports(self);
  self->shift = (graphene_point_t){0, 0};
  if (pxw_workspace_can_undo(self->workspace))
    self->fitting = FALSE;
  drop_views_but(self, statements);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    PxwNodeView *view = ensure_view(self, statement->name);
    pxw_node_view_update(view, graph, statement, g_hash_table_lookup(problems, statement->name));
    g_signal_emit(self, view_updated_signal, 0, view);
  }
  pxw_canvas_place_views(self, statements);
  if (focused_part && !gtk_widget_get_root(focused_part))
    gtk_widget_grab_focus(GTK_WIDGET(self));
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pxw_canvas_show_failure(PxwCanvas *self, const char *node, const char *message)
{
  PxwNodeView *view = pxw_canvas_find_view(self, node);
  if (self->failed_view && self->failed_view != view)
    pxw_node_view_set_failure(self->failed_view, NULL);
  g_set_weak_pointer(&self->failed_view, view);
  if (view)
    pxw_node_view_set_failure(view, message);
}

static void on_replaced(PxwCanvas *self)
{
  let_go_of_ports(self);
  if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
    gtk_widget_grab_focus(GTK_WIDGET(self));
  g_hash_table_remove_all(self->views);
  g_hash_table_remove_all(self->automatic);
  self->fitting = TRUE;
}

void pxw_canvas_set_workspace(PxwCanvas *self, PxwWorkspace *workspace)
{
  self->workspace = g_object_ref(workspace);
  pxw_observe(workspace, "replaced", on_replaced, self);
  pxw_observe(workspace, "moved", on_replaced, self);
  pxw_observe(workspace, "changed", pxw_canvas_update_views, self);
  pxw_observe(workspace, "selection-changed", pxw_canvas_show_selection, self);
  pxw_canvas_update_actions(self);
}

GMenuModel *pxw_canvas_get_menu(PxwCanvas *self)
{
  return G_MENU_MODEL(gtk_builder_get_object(self->menus, "canvas_menu"));
}

static graphene_point_t get_middle(PxwCanvas *self)
{
  return (graphene_point_t){gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                            gtk_widget_get_height(GTK_WIDGET(self)) / 2.0};
}

void pxw_canvas_pan(PxwCanvas *self, double dx, double dy)
{
  self->origin.x += dx;
  self->origin.y += dy;
  self->fitting = FALSE;
  gtk_widget_queue_allocate(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pxw_canvas_zoom_at(PxwCanvas *self, double factor, graphene_point_t fixed)
{
  double zoom = CLAMP(self->zoom * factor, MIN_ZOOM, MAX_ZOOM);
  double growth = zoom / self->zoom - 1;
  self->zoom = zoom;
  pxw_canvas_pan(self, (self->origin.x - fixed.x) * growth, (self->origin.y - fixed.y) * growth);
}

void pxw_canvas_zoom_by(PxwCanvas *self, double factor)
{
  pxw_canvas_zoom_at(self, factor, get_middle(self));
}

void pxw_canvas_fit(PxwCanvas *self)
{
  pxw_canvas_pan(self, 0, 0);
  self->fitting = TRUE;
}

graphene_rect_t pxw_canvas_get_extent(PxwCanvas *self)
{
  PxwNodeView *first = pxw_canvas_next_view(self, NULL);
  graphene_rect_t all = first ? pxw_node_view_get_bounds(first) : GRAPHENE_RECT_INIT(0, 0, 1, 1);
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(view);
    graphene_rect_union(&all, &bounds, &all);
  }
  if (self->notes_extent.size.width > 0)
    graphene_rect_union(&all, &self->notes_extent, &all);
  return all;
}

void pxw_canvas_set_notes_extent(PxwCanvas *self, graphene_rect_t extent)
{
  self->notes_extent = extent;
}

static void fit_into(PxwCanvas *self, int width, int height)
{
  graphene_rect_t all = pxw_canvas_get_extent(self);
  graphene_point_t center;
  graphene_rect_get_center(&all, &center);
  double zoom = fmin((width - 2.0 * FIT_MARGIN) / all.size.width,
                     (height - 2.0 * FIT_MARGIN) / all.size.height);
  self->zoom = CLAMP(zoom, MIN_ZOOM, 1);
  self->origin.x = width / 2.0 - center.x * self->zoom;
  self->origin.y = height / 2.0 - center.y * self->zoom;
}

void pxw_canvas_point_popover(PxwCanvas *self, GtkWidget *popover, graphene_point_t at)
{
  GtkWidget *widget = GTK_WIDGET(self);
  at = pxw_canvas_to_widget(self, at);
  GdkRectangle spot = {CLAMP(at.x, 0, gtk_widget_get_width(widget)),
                       CLAMP(at.y, 0, gtk_widget_get_height(widget)), 1, 1};
  gtk_popover_set_pointing_to(GTK_POPOVER(popover), &spot);
}

static void pxw_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  PxwCanvas *self = PXW_CANVAS(widget);
  g_clear_pointer(&self->wires, g_array_unref);
  if (self->fitting)
    fit_into(self, width, height);

  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(view);
    /* Whole pixels keep text and borders sharp. */
    graphene_point_t corner = {round(self->origin.x + bounds.origin.x * self->zoom),
                               round(self->origin.y + bounds.origin.y * self->zoom)};
    GskTransform *transform =
        gsk_transform_scale(gsk_transform_translate(NULL, &corner), self->zoom, self->zoom);
    gtk_widget_allocate(GTK_WIDGET(view), bounds.size.width, bounds.size.height, -1, transform);
  }
  gtk_popover_present(GTK_POPOVER(self->search));
  if (self->context_menu)
    gtk_popover_present(GTK_POPOVER(self->context_menu));
  g_signal_emit(self, laid_out_signal, 0);
}

/* GTK 4.8 repaints all that is scaled together when any of it changes, so each part goes alone. */
static void snapshot_scaled(PxwCanvas *self, GtkSnapshot *snapshot, GskRenderNode *node)
{
  if (gsk_render_node_get_node_type(node) == GSK_CONTAINER_NODE) {
    for (guint i = 0; i < gsk_container_node_get_n_children(node); i++)
      snapshot_scaled(self, snapshot, gsk_container_node_get_child(node, i));
    return;
  }
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &self->origin);
  gtk_snapshot_scale(snapshot, self->zoom, self->zoom);
  gtk_snapshot_append_node(snapshot, node);
  gtk_snapshot_restore(snapshot);
}

static void snapshot_layer(PxwCanvas *self, GtkSnapshot *snapshot, guint signal)
{
  GtkSnapshot *layer = gtk_snapshot_new();
  g_signal_emit(self, signal, 0, layer);
  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(layer);
  if (node)
    snapshot_scaled(self, snapshot, node);
}

static void snapshot_visible_nodes(PxwCanvas *self, GtkSnapshot *snapshot)
{
  graphene_rect_t visible = pxw_canvas_get_visible_area(self);
  graphene_rect_inset(&visible, -OVERHANG, -OVERHANG);
  for (PxwNodeView *view = NULL; (view = pxw_canvas_next_view(self, view));) {
    graphene_rect_t bounds = pxw_node_view_get_bounds(view);
    if (graphene_rect_intersection(&bounds, &visible, NULL))
      gtk_widget_snapshot_child(GTK_WIDGET(self), GTK_WIDGET(view), snapshot);
  }
}

static void pxw_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  PxwCanvas *self = PXW_CANVAS(widget);
  pxw_canvas_snapshot_grid(self, snapshot);
  snapshot_layer(self, snapshot, draw_under_signal);
  pxw_canvas_snapshot_wires(self, snapshot);
  snapshot_visible_nodes(self, snapshot);
  snapshot_layer(self, snapshot, draw_over_signal);
  pxw_canvas_snapshot_drag(self, snapshot);
}

static void pxw_canvas_dispose(GObject *object)
{
  PxwCanvas *self = PXW_CANVAS(object);
  g_clear_weak_pointer(&self->failed_view);
  g_clear_pointer(&self->views, g_hash_table_unref);
  g_clear_pointer(&self->automatic, g_hash_table_unref);
  g_clear_pointer(&self->search, gtk_widget_unparent);
  g_clear_pointer(&self->wires, g_array_unref);
  pxw_drawing_cache_clear(&self->grid_drawing);
  for (guint i = 0; i < PXW_N_WIRE_LOOKS; i++)
    pxw_drawing_cache_clear(&self->wire_drawings[i]);
  g_clear_pointer(&self->context_menu, gtk_widget_unparent);
  g_clear_pointer(&self->drag.stroke, g_array_unref);
  g_clear_pointer(&self->drag.cuts, g_ptr_array_unref);
  g_clear_object(&self->actions);
  g_clear_object(&self->menus);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(pxw_canvas_parent_class)->dispose(object);
}

static guint new_draw_signal(const char *name)
{
  return g_signal_new(name, PXW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                      GTK_TYPE_SNAPSHOT);
}

static void pxw_canvas_class_init(PxwCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = pxw_canvas_dispose;
  widget_class->size_allocate = pxw_canvas_size_allocate;
  widget_class->snapshot = pxw_canvas_snapshot;
  draw_under_signal = new_draw_signal("draw-under");
  draw_over_signal = new_draw_signal("draw-over");
  laid_out_signal = g_signal_new("laid-out", PXW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  view_updated_signal = g_signal_new("view-updated", PXW_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, PXW_TYPE_NODE_VIEW);
  gtk_widget_class_set_css_name(widget_class, "canvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void pxw_canvas_init(PxwCanvas *self)
{
  self->views =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)gtk_widget_unparent);
  self->automatic = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->zoom = 1;
  self->menus = gtk_builder_new_from_resource(PXW_RESOURCE("canvas/canvas-menu.ui"));
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  pxw_canvas_add_actions(self);
  pxw_canvas_add_search(self);
  pxw_canvas_add_gestures(self);
  pxw_canvas_add_keys(self);
  pxw_canvas_add_drop_target(self);
}
