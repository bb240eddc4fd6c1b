#include "viewer/code-pane.h"

#include <glib/gi18n.h>

#include "model/outline.h"
#include "viewer/source-style.h"
#include "widgets.h"

/* Lines that are left above the one that is scrolled to. */
#define CONTEXT_LINES 1
#define LIGHT_ALPHA 0.13F

struct _PxwCodePane {
  AdwBin parent_instance;
  GtkDropDown *chooser;
  GtkStringList *titles;
  GtkLabel *load, *work, *reason;
  GtkWidget *facts;
  GtkTextView *view;
  GtkSourceBuffer *buffer;
  GtkTextTag *light;
  PxwWorkspace *workspace;
  PxwFusion *fusion;
  char *source;      /* what the buffer holds */
  gboolean updating; /* the chooser or the cursor is being moved, and not by the user */
  gboolean picking;  /* the selection comes from a click here, so the text stays where it is */
  guint scroll_source;
};

G_DEFINE_FINAL_TYPE(PxwCodePane, pxw_code_pane, ADW_TYPE_BIN)

static const PxwKernelInfo *get_kernel(PxwCodePane *self)
{
  return pxw_kernel_map_get_kernel(pxw_fusion_get_map(self->fusion),
                                   pxw_fusion_get_chosen(self->fusion));
}

static void scroll_to_cursor(gpointer data)
{
  PxwCodePane *self = data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
  GtkTextIter iter;
  int y;

  self->scroll_source = 0;
  gtk_text_buffer_get_iter_at_mark(buffer, &iter, gtk_text_buffer_get_insert(buffer));
  gtk_text_iter_backward_lines(&iter, CONTEXT_LINES);
  gtk_text_view_get_line_yrange(self->view, &iter, &y, NULL);
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), y);
}

/* To the first line of `node`, or with NULL of any node. FALSE if there is none. */
static gboolean scroll_to_node(PxwCodePane *self, const char *node)
{
  const PxwKernelInfo *kernel = get_kernel(self);
  for (guint line = 0; kernel && line < kernel->line_nodes->len; line++) {
    const char *owner = kernel->line_nodes->pdata[line];
    if (!owner || (node && !g_str_equal(owner, node)))
      continue;
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(self->buffer), &iter, line);
    self->updating = TRUE;
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->buffer), &iter);
    self->updating = FALSE;
    /* Lines have their heights only after the view's own idle work, which goes first. */
    if (!self->scroll_source)
      self->scroll_source = g_idle_add_once(scroll_to_cursor, self);
    return TRUE;
  }
  return FALSE;
}

/* A single line between two lines of a node counts as the node's, so that they light as a block. */
static const char *get_owner(const PxwKernelInfo *kernel, guint line)
{
  const GPtrArray *owners = kernel->line_nodes;
  if (line >= owners->len)
    return NULL;
  if (owners->pdata[line] || line == 0 || line + 1 == owners->len)
    return owners->pdata[line];
  const char *above = owners->pdata[line - 1];
  return g_strcmp0(above, owners->pdata[line + 1]) == 0 ? above : NULL;
}

/* In the color of the kernel's outline. */
static void light_lines(PxwCodePane *self)
{
  const PxwKernelInfo *kernel = get_kernel(self);
  if (!kernel)
    return;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
  GdkRGBA color =
      pxw_region_get_color(pxw_kernel_map_get_region(pxw_fusion_get_map(self->fusion),
                                                     pxw_fusion_get_chosen(self->fusion)),
                           LIGHT_ALPHA);
  g_object_set(self->light, "paragraph-background-rgba", &color, NULL);

  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  gtk_text_buffer_remove_tag(buffer, self->light, &start, &end);
  for (guint line = 0; line < kernel->line_nodes->len; line++) {
    const char *node = get_owner(kernel, line);
    if (!node || !pxw_workspace_is_selected(self->workspace, node))
      continue;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    gtk_text_buffer_get_iter_at_line(buffer, &end, line + 1);
    gtk_text_buffer_apply_tag(buffer, self->light, &start, &end);
  }
}

static void on_selection_changed(PxwCodePane *self)
{
  const char *current = pxw_workspace_get_current(self->workspace);
  light_lines(self);
  if (current && !self->picking)
    scroll_to_node(self, current);
}

static void select_node_at_cursor(PxwCodePane *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
  const PxwKernelInfo *kernel = get_kernel(self);
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_mark(buffer, &iter, gtk_text_buffer_get_insert(buffer));
  const char *node = kernel ? get_owner(kernel, gtk_text_iter_get_line(&iter)) : NULL;
  if (!node || !pxw_outline_find(pxw_workspace_get_graph(self->workspace), node))
    return;
  self->picking = TRUE;
  pxw_workspace_select(self->workspace, node);
  self->picking = FALSE;
}

/* A click and the arrow keys alike. */
static void on_mark_set(PxwCodePane *self, const GtkTextIter *iter, GtkTextMark *mark)
{
  if (!self->updating && mark == gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(self->buffer)))
    select_node_at_cursor(self);
}

static void show_load(PxwCodePane *self)
{
  if (!get_kernel(self)) {
    gtk_label_set_label(self->load, _("No kernel yet"));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->load), NULL);
    return;
  }
  PxwLoad load =
      pxw_fusion_get_load(self->fusion, &(guint){pxw_fusion_get_chosen(self->fusion)}, 1);
  g_autofree char *figures = pxw_words_for_load(&load), *traffic = pxw_words_for_traffic(&load);
  gtk_label_set_label(self->load, figures);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->load), traffic);
}

/* A changed number leaves the text alone, and so the scroll position and the selection. */
static void show_source(PxwCodePane *self, const char *source)
{
  if (g_strcmp0(source, self->source) == 0)
    return;
  g_free(self->source);
  self->source = g_strdup(source);
  gtk_text_buffer_set_text(GTK_TEXT_BUFFER(self->buffer), source, -1);
  /* Shared functions come first in a program, but people look for the steps of their nodes. */
  if (!scroll_to_node(self, pxw_workspace_get_current(self->workspace)))
    scroll_to_node(self, NULL);
}

static void list_kernels(PxwCodePane *self)
{
  guint count = pxw_kernel_map_count(pxw_fusion_get_map(self->fusion));
  guint listed = g_list_model_get_n_items(G_LIST_MODEL(self->titles));
  self->updating = TRUE;
  if (count != listed) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(count, g_free, TRUE);
    for (guint i = 0; i < count; i++)
      g_ptr_array_add(titles, g_strdup_printf(_("Kernel %u of %u"), i + 1, count));
    gtk_string_list_splice(self->titles, 0, listed, (const char *const *)titles->pdata);
  }
  gtk_drop_down_set_selected(self->chooser, pxw_fusion_get_chosen(self->fusion));
  self->updating = FALSE;
}

static void show_kernel(PxwCodePane *self)
{
  const PxwKernelInfo *kernel = get_kernel(self);
  list_kernels(self);
  gtk_widget_set_visible(GTK_WIDGET(self->chooser), kernel != NULL);
  gtk_widget_set_visible(self->facts, kernel != NULL);
  if (kernel) {
    g_autofree char *work = pxw_words_for_work(kernel);
    gtk_label_set_label(self->work, work);
    gtk_label_set_label(self->reason, kernel->reason);
  }
  show_load(self);
  show_source(self, kernel ? kernel->source : "");
  light_lines(self);
}

static void on_kernel_picked(PxwCodePane *self)
{
  if (!self->updating)
    pxw_fusion_choose(self->fusion, gtk_drop_down_get_selected(self->chooser));
}

void pxw_code_pane_connect(PxwCodePane *self, PxwWorkspace *workspace, PxwFusion *fusion)
{
  self->workspace = workspace;
  self->fusion = fusion;
  pxw_observe(fusion, "plan", show_kernel, self);
  pxw_observe(fusion, "chosen", show_kernel, self);
  pxw_observe(fusion, "times", show_load, self);
  pxw_observe(workspace, "selection-changed", on_selection_changed, self);
  pxw_observe(self->chooser, "notify::selected", on_kernel_picked, self);
  pxw_observe(self->buffer, "mark-set", on_mark_set, self);
  pxw_observe(adw_style_manager_get_default(), "notify::dark", light_lines, self);
  show_kernel(self);
}

static void pxw_code_pane_dispose(GObject *object)
{
  PxwCodePane *self = PXW_CODE_PANE(object);
  g_clear_handle_id(&self->scroll_source, g_source_remove);
  g_clear_pointer(&self->source, g_free);
  G_OBJECT_CLASS(pxw_code_pane_parent_class)->dispose(object);
}

static void pxw_code_pane_class_init(PxwCodePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = pxw_code_pane_dispose;
  g_type_ensure(GTK_SOURCE_TYPE_VIEW);
  g_type_ensure(GTK_SOURCE_TYPE_BUFFER);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("viewer/code-pane.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, chooser);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, titles);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, load);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, work);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, reason);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, facts);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, view);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, buffer);
}

static void pxw_code_pane_init(PxwCodePane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->light = gtk_text_buffer_create_tag(GTK_TEXT_BUFFER(self->buffer), NULL, NULL);
  pxw_source_buffer_highlight(self->buffer, "opencl");
}
