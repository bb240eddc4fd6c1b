#include "canvas/finder.h"

#include <glib/gi18n.h>

#include "widgets.h"

#define MAX_ROWS 40

struct _PxwFinder {
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkEditable *entry;
  GtkListBox *list;
  PxwWorkspace *workspace;
  GArray *matches;
};

G_DEFINE_FINAL_TYPE(PxwFinder, pxw_finder, ADW_TYPE_BIN)

static guint chosen_signal;

static GtkWidget *new_row(const PxwMatch *match)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *title = pxw_label_new(match->title, NULL);
  g_object_set(title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
               NULL);
  gtk_box_append(GTK_BOX(box), title);
  gtk_box_append(GTK_BOX(box), pxw_label_new(match->detail, "hint"));

  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  pxw_widget_set_label(row, match->title);
  return row;
}

static void fill_list(PxwFinder *self)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  g_clear_pointer(&self->matches, g_array_unref);
  self->matches = pxw_find_matches(pxw_workspace_get_graph(self->workspace),
                                   gtk_editable_get_text(self->entry));
  for (guint i = 0; i < MIN(self->matches->len, MAX_ROWS); i++)
    gtk_list_box_append(self->list, new_row(&g_array_index(self->matches, PxwMatch, i)));
  gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, 0));
}

static void on_show(PxwFinder *self)
{
  gtk_editable_set_text(self->entry, "");
  fill_list(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static void on_row_activated(PxwFinder *self, GtkListBoxRow *row)
{
  gtk_menu_button_popdown(self->button);
  g_signal_emit(self, chosen_signal, 0,
                &g_array_index(self->matches, PxwMatch, gtk_list_box_row_get_index(row)));
}

static void on_activate(PxwFinder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (row)
    on_row_activated(self, row);
}

void pxw_finder_set_workspace(PxwFinder *self, PxwWorkspace *workspace)
{
  self->workspace = g_object_ref(workspace);
}

void pxw_finder_open(PxwFinder *self)
{
  gtk_menu_button_popup(self->button);
}

static void pxw_finder_finalize(GObject *object)
{
  PxwFinder *self = PXW_FINDER(object);
  g_clear_object(&self->workspace);
  g_clear_pointer(&self->matches, g_array_unref);
  G_OBJECT_CLASS(pxw_finder_parent_class)->finalize(object);
}

static void pxw_finder_class_init(PxwFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_finder_finalize;
  chosen_signal = g_signal_new("chosen", PXW_TYPE_FINDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("canvas/finder.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwFinder, button);
  gtk_widget_class_bind_template_child(widget_class, PxwFinder, entry);
  gtk_widget_class_bind_template_child(widget_class, PxwFinder, list);
  gtk_widget_class_bind_template_callback(widget_class, fill_list);
  gtk_widget_class_bind_template_callback(widget_class, gtk_menu_button_popdown);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_show);
}

static void pxw_finder_init(PxwFinder *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkWidget *nothing = gtk_label_new(_("Nothing found"));
  gtk_widget_add_css_class(nothing, "dim-label");
  gtk_list_box_set_placeholder(self->list, nothing);
}
