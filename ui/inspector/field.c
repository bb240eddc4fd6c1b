#include "inspector/field.h"

#include <glib/gi18n.h>

#include "graph/literal.h"
#include "model/commands.h"
#include "model/present-value.h"
#include "widgets.h"

#define ENTRY_STATE "pxw-entry-state"
#define INDEX "pxw-index"
#define ENTRY_SHOWN "pxw-entry-shown"

typedef struct {
  PxwField *field;
  PxwCommitFunc commit;
} EntryState;

gboolean pxw_value_is_string(const PxwField *field, const PxwExpr *value)
{
  return value->kind == PXW_EXPR_STRING && g_utf8_validate(value->text, -1, NULL);
}

gboolean pxw_field_exists(const PxwField *field)
{
  PxwGraph *graph = pxw_workspace_get_graph(field->workspace);
  if (field->node)
    return pxw_outline_get_type(graph, field->node) != NULL;
  const PxwStatement *param = pxw_document_find(pxw_graph_get_document(graph), field->param.name);
  return param && param->kind == PXW_STATEMENT_PARAM;
}

const PxwExpr *pxw_field_get_written(const PxwField *field)
{
  PxwGraph *graph = pxw_workspace_get_graph(field->workspace);
  if (!field->node)
    return pxw_document_find(pxw_graph_get_document(graph), field->param.name)->value;
  return pxw_node_get_value(pxw_graph_find_node(graph, field->node), field->param.name);
}

const PxwExpr *pxw_field_get_value(const PxwField *field)
{
  const PxwExpr *written = pxw_field_get_written(field);
  return written ? written : field->param.fallback;
}

gboolean pxw_field_get_present(const PxwField *field, const PxwExpr *value, double *number)
{
  const PxwPreviewStatus *status = pxw_playback_get_status(field->playback);
  return pxw_present_value(pxw_workspace_get_document(field->workspace), value, status->position,
                           (double)status->frame, number);
}

void pxw_field_set(PxwField *field, const char *value, gboolean continuous)
{
  if (!field->showing)
    pxw_command_set_value(field->workspace, field->node, field->param.name, value, continuous);
}

void pxw_field_set_numbers(PxwField *field, const GArray *numbers, gboolean continuous)
{
  g_autofree char *text = pxw_number_list_format(numbers);
  pxw_field_set(field, text, continuous);
}

void pxw_field_set_string(PxwField *field, const char *text)
{
  g_autofree char *quoted = pxw_quote_string(text);
  pxw_field_set(field, quoted, FALSE);
}

gboolean pxw_field_read_number(PxwField *field, const char *text, double *number)
{
  g_autoptr(PxwExpr) value = pxw_expr_parse_all(text, NULL);
  if (value && value->kind == PXW_EXPR_NUMBER) {
    *number = value->number;
    return TRUE;
  }
  pxw_workspace_tell(field->workspace, _("This takes a plain number, such as 0.5"));
  return FALSE;
}

gboolean pxw_field_commit_string(PxwField *field, GtkWidget *entry, const char *text)
{
  pxw_field_set_string(field, text);
  return TRUE;
}

gboolean pxw_field_commit_typed(PxwField *field, GtkWidget *entry, const char *text)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwExpr) value = pxw_expr_parse_all(text, &error);
  if (!value) {
    pxw_workspace_tell(field->workspace, error->message);
    return FALSE;
  }
  /* A comment after the value would swallow the rest of the statement. */
  g_autofree char *bare = g_strndup(text + value->span.start, value->span.end - value->span.start);
  pxw_field_set(field, bare, FALSE);
  return TRUE;
}

static void commit_entry(GtkWidget *widget)
{
  g_autoptr(GtkWidget) entry = g_object_ref(widget); /* the edit may rebuild the inspector */
  const EntryState *state = g_object_get_data(G_OBJECT(entry), ENTRY_STATE);
  g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));

  if (!gtk_widget_get_root(entry) || !pxw_field_exists(state->field) ||
      !pxw_field_entry_is_edited(entry))
    gtk_widget_remove_css_class(entry, "error");
  else
    pxw_widget_set_class(entry, "error", !state->commit(state->field, entry, text));
}

GtkWidget *pxw_field_entry_new(PxwField *field, const char *label, PxwCommitFunc commit)
{
  /* Undo belongs to the graph. */
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "enable-undo", FALSE, "width-chars", 4, "valign",
                                  GTK_ALIGN_CENTER, NULL);
  EntryState state = {field, commit};
  g_object_set_data_full(G_OBJECT(entry), ENTRY_STATE, g_memdup2(&state, sizeof state), g_free);
  pxw_widget_set_label(entry, label);
  pxw_field_entry_show(entry, "");

  GtkEventController *focus = gtk_event_controller_focus_new();
  pxw_observe(focus, "leave", commit_entry, entry);
  gtk_widget_add_controller(entry, focus);
  g_signal_connect(entry, "activate", G_CALLBACK(commit_entry), NULL);
  return entry;
}

GtkWidget *pxw_field_cell_new(PxwField *field, const char *label, PxwCommitFunc commit, guint index)
{
  GtkWidget *entry = pxw_field_entry_new(field, label, commit);
  g_object_set(entry, "xalign", 0.5, "width-chars", 2, "max-width-chars", 2, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(entry, "cell");
  pxw_field_set_index(entry, index);
  return entry;
}

guint pxw_field_get_index(gpointer widget)
{
  return *(const guint *)g_object_get_data(widget, INDEX);
}

void pxw_field_set_index(gpointer widget, guint index)
{
  g_object_set_data_full(widget, INDEX, g_memdup2(&index, sizeof index), g_free);
}

void pxw_field_entry_show(GtkWidget *entry, const char *text)
{
  g_object_set_data_full(G_OBJECT(entry), ENTRY_SHOWN, g_strdup(text), g_free);
  gtk_widget_remove_css_class(entry, "error");
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(entry))))
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

void pxw_field_entry_show_number(GtkWidget *entry, double number)
{
  g_autofree char *text = pxw_format_number(number);
  pxw_field_entry_show(entry, text);
}

gboolean pxw_field_entry_is_edited(GtkWidget *entry)
{
  return g_strcmp0(gtk_editable_get_text(GTK_EDITABLE(entry)),
                   g_object_get_data(G_OBJECT(entry), ENTRY_SHOWN)) != 0;
}

GtkWidget *pxw_field_button_new(PxwField *field, const char *icon, const char *label,
                                void (*clicked)(GtkWidget *button, PxwField *field))
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", label,
                                   "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
  gtk_widget_add_css_class(button, "minor");
  pxw_widget_set_label(button, label);
  g_signal_connect(button, "clicked", G_CALLBACK(clicked), field);
  return button;
}
