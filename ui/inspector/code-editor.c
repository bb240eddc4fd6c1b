#include "inspector/code-editor.h"

#include <glib/gi18n.h>

#include "catalog/own-code.h"
#include "model/code-commands.h"
#include "viewer/source-style.h"
#include "widgets.h"

#define PAUSE_MS 500

struct _PxwCodeEditor {
  GtkBox parent_instance;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkLabel *fault_label;
  GtkTextTag *underline, *line_tint;

  PxwWorkspace *workspace;
  PxwPlayback *playback;
  char *node;
  char *shown; /* the graph's text that the buffer started from */
  guint timer; /* runs while the buffer is ahead of the graph */
};

G_DEFINE_FINAL_TYPE(PxwCodeEditor, pxw_code_editor, GTK_TYPE_BOX)

static gboolean is_in_name(const GtkTextIter *iter)
{
  return g_unichar_isalnum(gtk_text_iter_get_char(iter)) || gtk_text_iter_get_char(iter) == '_';
}

/* Marks the name or the character there; at a line's end, the one before. Returns the line. */
static int mark(PxwCodeEditor *self, guint offset)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_offset(self->buffer, &start, (int)g_utf8_strlen(self->shown, offset));
  if (gtk_text_iter_ends_line(&start))
    gtk_text_iter_backward_char(&start);
  end = start;
  do
    gtk_text_iter_forward_char(&end);
  while (is_in_name(&start) && is_in_name(&end));
  gtk_text_buffer_apply_tag(self->buffer, self->underline, &start, &end);
  gtk_text_iter_set_line_offset(&start, 0);
  gtk_text_buffer_apply_tag(self->buffer, self->line_tint, &start, &end);
  return gtk_text_iter_get_line(&start) + 1;
}

static void update_fault(PxwCodeEditor *self)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  if (!self->node || self->timer ||
      g_strcmp0(pxw_code_get_text(graph, self->node), self->shown) != 0)
    return;
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(self->buffer, &start, &end);
  gtk_text_buffer_remove_tag(self->buffer, self->underline, &start, &end);
  gtk_text_buffer_remove_tag(self->buffer, self->line_tint, &start, &end);

  guint offset;
  g_autofree char *fault = pxw_code_find_fault(self->workspace, self->node,
                                               pxw_playback_get_error(self->playback), &offset);
  g_autofree char *text =
      fault ? g_strdup_printf(_("Line %d of the code: %s"), mark(self, offset), fault) : NULL;
  gtk_label_set_label(self->fault_label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(self->fault_label), text != NULL);
}

/* Faulty text goes into the graph too, so that it is saved. The viewer keeps its last picture. */
static void apply(PxwCodeEditor *self)
{
  if (!self->timer)
    return;
  g_clear_handle_id(&self->timer, g_source_remove);
  g_autofree char *node = g_strdup(self->node);
  if (g_strcmp0(pxw_code_get_text(pxw_workspace_get_graph(self->workspace), node), self->shown) !=
      0)
    return;
  g_clear_pointer(&self->shown, g_free);
  g_object_get(self->buffer, "text", &self->shown, NULL);
  pxw_command_set_code(self->workspace, node, self->shown);
  update_fault(self);
}

static void on_apply(GtkWidget *self, const char *action, GVariant *parameter)
{
  apply(PXW_CODE_EDITOR(self));
}

static void on_typed(PxwCodeEditor *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  self->timer = g_timeout_add_once(PAUSE_MS, (GSourceOnceFunc)apply, self);
}

static void drop_typing(PxwCodeEditor *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
}

static void load(PxwCodeEditor *self, const char *node, const char *text)
{
  g_free(self->node);
  self->node = g_strdup(node);
  g_free(self->shown);
  self->shown = g_strdup(text);
  gtk_text_buffer_begin_irreversible_action(self->buffer);
  gtk_text_buffer_set_text(self->buffer, text ? text : "", -1);
  gtk_text_buffer_end_irreversible_action(self->buffer);
  drop_typing(self);
}

void pxw_code_editor_show(PxwCodeEditor *self, const char *node)
{
  const char *text =
      node ? pxw_code_get_text(pxw_workspace_get_graph(self->workspace), node) : NULL;
  if (g_strcmp0(node, self->node) != 0 || g_strcmp0(text, self->shown) != 0)
    load(self, node, text);
  gtk_widget_set_visible(GTK_WIDGET(self), node != NULL);
  update_fault(self);
}

void pxw_code_editor_start(PxwCodeEditor *self)
{
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
  gtk_text_view_scroll_mark_onscreen(self->view, gtk_text_buffer_get_insert(self->buffer));
}

void pxw_code_editor_set_workspace(PxwCodeEditor *self, PxwWorkspace *workspace,
                                   PxwPlayback *playback)
{
  self->workspace = g_object_ref(workspace);
  self->playback = g_object_ref(playback);
  pxw_observe(workspace, "replaced", drop_typing, self);
  /* Before the inspector turns to the next node. */
  pxw_observe(workspace, "selection-changed", apply, self);
  pxw_observe(playback, "error", update_fault, self);
}

static void pxw_code_editor_dispose(GObject *object)
{
  drop_typing(PXW_CODE_EDITOR(object));
  G_OBJECT_CLASS(pxw_code_editor_parent_class)->dispose(object);
}

static void pxw_code_editor_finalize(GObject *object)
{
  PxwCodeEditor *self = PXW_CODE_EDITOR(object);
  g_clear_object(&self->workspace);
  g_clear_object(&self->playback);
  g_free(self->node);
  g_free(self->shown);
  G_OBJECT_CLASS(pxw_code_editor_parent_class)->finalize(object);
}

static void pxw_code_editor_class_init(PxwCodeEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = pxw_code_editor_dispose;
  G_OBJECT_CLASS(klass)->finalize = pxw_code_editor_finalize;
  g_type_ensure(GTK_SOURCE_TYPE_VIEW);
  g_type_ensure(GTK_SOURCE_TYPE_BUFFER);
  gtk_widget_class_install_action(widget_class, "code.apply", NULL, on_apply);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PXW_RESOURCE("inspector/code-editor.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwCodeEditor, view);
  gtk_widget_class_bind_template_child(widget_class, PxwCodeEditor, buffer);
  gtk_widget_class_bind_template_child(widget_class, PxwCodeEditor, fault_label);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, apply);
}

static void pxw_code_editor_init(PxwCodeEditor *self)
{
  static const GdkRGBA red = {0.88F, 0.11F, 0.14F, 1}, tint = {0.88F, 0.11F, 0.14F, 0.16F};
  gtk_widget_init_template(GTK_WIDGET(self));
  pxw_widget_set_label(self->view, PXW_CODE_SOURCE);
  self->underline = gtk_text_buffer_create_tag(
      self->buffer, NULL, "underline", PANGO_UNDERLINE_ERROR, "underline-rgba", &red, "weight",
      PANGO_WEIGHT_BOLD, "background-rgba", &tint, NULL);
  self->line_tint =
      gtk_text_buffer_create_tag(self->buffer, NULL, "paragraph-background-rgba", &tint, NULL);
  pxw_source_buffer_highlight(GTK_SOURCE_BUFFER(self->buffer), "c");
}
