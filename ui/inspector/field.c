#include "inspector/field.h"

#include "graph/literal.h"
#include "model/commands.h"
#include "widgets.h"

#define ENTRY_STATE "pxw-entry-state"
#define ENTRY_SHOWN "pxw-entry-shown"

typedef struct {
  PxwField *field;
  PxwCommitFunc commit;
} EntryState;

gboolean pxw_value_is_string(const PxwParam *param, const PxwExpr *value)
{
  return value->kind == PXW_EXPR_STRING && g_utf8_validate(value->text, -1, NULL);
}

void pxw_field_set(PxwField *field, const char *value, gboolean continuous)
{
  if (!field->showing)
    pxw_command_set_value(field->workspace, field->node, field->param.name, value, continuous);
}

gboolean pxw_field_set_string(PxwField *field, const char *text)
{
  g_autofree char *quoted = pxw_quote_string(text);
  pxw_field_set(field, quoted, FALSE);
  return TRUE;
}

gboolean pxw_field_set_typed(PxwField *field, const char *text)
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

  if (!gtk_widget_get_root(entry) ||
      g_strcmp0(text, g_object_get_data(G_OBJECT(entry), ENTRY_SHOWN)) == 0)
    gtk_widget_remove_css_class(entry, "error");
  else
    pxw_widget_set_class(entry, "error", !state->commit(state->field, text));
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

void pxw_field_entry_show(GtkWidget *entry, const char *text)
{
  g_object_set_data_full(G_OBJECT(entry), ENTRY_SHOWN, g_strdup(text), g_free);
  gtk_widget_remove_css_class(entry, "error");
  if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(entry))))
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
}
