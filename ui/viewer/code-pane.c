#include "viewer/code-pane.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "widgets.h"

struct _PxwCodePane {
  AdwBin parent_instance;
  GtkDropDown *chooser;
  GtkStringList *titles;
  GtkLabel *summary;
  GtkTextView *view;
  GtkSourceBuffer *buffer;
  PxwPlayback *playback;
  char *source; /* what the buffer holds */
  guint scroll_source;
};

G_DEFINE_FINAL_TYPE(PxwCodePane, pxw_code_pane, ADW_TYPE_BIN)

static guint count_kernels(PxwCodePane *self)
{
  PxwCompiled *compiled = self->playback ? pxw_playback_get_compiled(self->playback) : NULL;
  return compiled ? pxw_compiled_get_kernels(compiled)->len : 0;
}

static void scroll_to_cursor(gpointer data)
{
  PxwCodePane *self = data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
  GtkTextIter iter;
  int y;

  self->scroll_source = 0;
  gtk_text_buffer_get_iter_at_mark(buffer, &iter, gtk_text_buffer_get_insert(buffer));
  gtk_text_view_get_line_yrange(self->view, &iter, &y, NULL);
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), y);
}

/* Shared functions come first in a program, but people look for the steps of their own nodes. */
static void scroll_to_nodes(PxwCodePane *self, const PxwKernelInfo *kernel)
{
  guint line = 0;
  while (line < kernel->line_nodes->len && !kernel->line_nodes->pdata[line])
    line++;

  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(self->buffer), &iter, line);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->buffer), &iter);
  /* Lines have their heights only after the view's own idle work, which goes first. */
  if (!self->scroll_source)
    self->scroll_source = g_idle_add_once(scroll_to_cursor, self);
}

static char *summarize(const PxwKernelInfo *kernel)
{
  g_autofree char *nodes = g_strjoinv(", ", kernel->nodes);
  return g_strjoin("\n", nodes, kernel->reason, NULL);
}

static void show_kernel(PxwCodePane *self)
{
  guint index = gtk_drop_down_get_selected(self->chooser);
  const PxwKernelInfo *kernel =
      index < count_kernels(self)
          ? pxw_compiled_get_kernels(pxw_playback_get_compiled(self->playback))->pdata[index]
          : NULL;
  g_autofree char *summary = kernel ? summarize(kernel) : g_strdup(_("No kernel yet"));
  g_autofree char *details = kernel ? g_strjoin("\n", summary, kernel->shape, NULL) : NULL;
  const char *source = kernel ? kernel->source : "";

  gtk_label_set_label(self->summary, summary);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary), details);
  /* A changed number leaves the text alone, and so the scroll position and the selection. */
  if (g_strcmp0(source, self->source) == 0)
    return;
  g_free(self->source);
  self->source = g_strdup(source);
  gtk_text_buffer_set_text(GTK_TEXT_BUFFER(self->buffer), source, -1);
  if (kernel)
    scroll_to_nodes(self, kernel);
}

static void on_compiled(PxwCodePane *self)
{
  guint count = count_kernels(self), listed = g_list_model_get_n_items(G_LIST_MODEL(self->titles));
  if (count != listed) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(count, g_free, TRUE);
    for (guint i = 0; i < count; i++)
      g_ptr_array_add(titles, g_strdup_printf(_("Kernel %u of %u"), i + 1, count));
    gtk_string_list_splice(self->titles, 0, listed, (const char *const *)titles->pdata);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->chooser), count > 0);
  show_kernel(self);
}

void pxw_code_pane_set_playback(PxwCodePane *self, PxwPlayback *playback)
{
  self->playback = playback;
  pxw_observe(playback, "compiled", on_compiled, self);
  on_compiled(self);
}

static void update_scheme(PxwCodePane *self)
{
  gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme(
      gtk_source_style_scheme_manager_get_default(), dark ? "Adwaita-dark" : "Adwaita");
  gtk_source_buffer_set_style_scheme(self->buffer, scheme);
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
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, summary);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, view);
  gtk_widget_class_bind_template_child(widget_class, PxwCodePane, buffer);
  gtk_widget_class_bind_template_callback(widget_class, show_kernel);
}

static void pxw_code_pane_init(PxwCodePane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_source_buffer_set_language(self->buffer,
                                 gtk_source_language_manager_get_language(
                                     gtk_source_language_manager_get_default(), "opencl"));
  pxw_observe(adw_style_manager_get_default(), "notify::dark", update_scheme, self);
  update_scheme(self);
}
