#include "canvas/node-search.h"

#include "catalog/search.h"
#include "widgets.h"

struct _PxwNodeSearch {
  GtkPopover parent_instance;
  GtkWidget *entry;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  PxwGraph *graph;
  GPtrArray *matches; /* the PxwNodeType of each row */
};

G_DEFINE_FINAL_TYPE(PxwNodeSearch, pxw_node_search, GTK_TYPE_POPOVER)

static guint chosen_signal;

static GtkWidget *new_row(const PxwNodeType *type)
{
  GtkWidget *title = pxw_label_new(type->title, NULL);
  GtkWidget *help = pxw_label_new(type->help, "hint");
  gtk_widget_set_hexpand(title, TRUE);
  g_object_set(help, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "single-line-mode",
               TRUE, NULL);

  GtkGrid *grid = GTK_GRID(gtk_grid_new());
  gtk_grid_attach(grid, title, 0, 0, 1, 1);
  gtk_grid_attach(grid, pxw_label_new(type->category, "hint"), 1, 0, 1, 1);
  gtk_grid_attach(grid, help, 0, 1, 2, 1);

  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, "focusable", FALSE, NULL);
  pxw_widget_set_label(row, type->title);
  return row;
}

static void refill(PxwNodeSearch *self)
{
  g_autoptr(GPtrArray) types = pxw_graph_list_types(self->graph);
  g_clear_pointer(&self->matches, g_ptr_array_unref);
  self->matches = pxw_search_node_types(types, gtk_editable_get_text(GTK_EDITABLE(self->entry)));

  pxw_widget_remove_children(self->list);
  for (guint i = 0; i < self->matches->len; i++)
    gtk_list_box_append(self->list, new_row(self->matches->pdata[i]));
  gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, 0));
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  gtk_widget_set_visible(GTK_WIDGET(self->scroller), self->matches->len > 0);
}

static void on_row_activated(PxwNodeSearch *self, GtkListBoxRow *row)
{
  const PxwNodeType *type = self->matches->pdata[gtk_list_box_row_get_index(row)];
  gtk_popover_popdown(GTK_POPOVER(self));
  g_signal_emit(self, chosen_signal, 0, type->name);
}

static void on_entry_activated(PxwNodeSearch *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (row)
    on_row_activated(self, row);
}

/* The arrow keys move through the list while the focus stays in the entry. */
static gboolean on_key_pressed(PxwNodeSearch *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (!row || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return GDK_EVENT_PROPAGATE;

  int index = gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1);
  graphene_rect_t bounds;
  row = gtk_list_box_get_row_at_index(self->list, MAX(index, 0));
  if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds)) {
    gtk_list_box_select_row(self->list, row);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + 1.5 * bounds.size.height);
  }
  return GDK_EVENT_STOP;
}

void pxw_node_search_open(PxwNodeSearch *self, PxwGraph *graph)
{
  g_autoptr(PxwGraph) previous = self->graph;
  self->graph = pxw_graph_ref(graph);
  gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  refill(self);
  gtk_popover_popup(GTK_POPOVER(self));
  gtk_widget_grab_focus(self->entry);
}

static void pxw_node_search_finalize(GObject *object)
{
  PxwNodeSearch *self = PXW_NODE_SEARCH(object);
  g_clear_pointer(&self->matches, g_ptr_array_unref);
  g_clear_pointer(&self->graph, pxw_graph_unref);
  G_OBJECT_CLASS(pxw_node_search_parent_class)->finalize(object);
}

static void pxw_node_search_class_init(PxwNodeSearchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_node_search_finalize;
  chosen_signal = g_signal_new("chosen", PXW_TYPE_NODE_SEARCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("canvas/node-search.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwNodeSearch, entry);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeSearch, scroller);
  gtk_widget_class_bind_template_child(widget_class, PxwNodeSearch, list);
  gtk_widget_class_bind_template_callback(widget_class, refill);
  gtk_widget_class_bind_template_callback(widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void pxw_node_search_init(PxwNodeSearch *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pxw_node_search_new(void)
{
  return g_object_new(PXW_TYPE_NODE_SEARCH, NULL);
}
