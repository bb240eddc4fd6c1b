/* Edits the text of a `code` node. */
#include "inspector/field.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "graph/literal.h"
#include "widgets.h"

#define FIELD "pxw-field"
#define SHOWN "pxw-shown"
#define HEIGHT 220

/* A raw string, which reads well in the file, unless that cannot hold the text. */
static char *spell(const char *text)
{
  g_autofree char *raw = g_strconcat("\"\"\"", text, "\"\"\"", NULL);
  g_autoptr(PxwExpr) read = pxw_expr_parse_all(raw, NULL);
  gboolean exact = read && read->kind == PXW_EXPR_STRING && g_str_equal(read->text, text);
  return exact ? g_steal_pointer(&raw) : pxw_quote_string(text);
}

static char *get_text(GtkWidget *view)
{
  char *text = NULL;
  g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), "text", &text, NULL);
  return text;
}

static void commit(GtkWidget *widget)
{
  g_autoptr(GtkWidget) view = g_object_ref(widget); /* the edit may rebuild the inspector */
  g_autofree char *text = get_text(view);
  if (!gtk_widget_get_root(view) || g_strcmp0(text, g_object_get_data(G_OBJECT(view), SHOWN)) == 0)
    return;
  g_autofree char *value = spell(text);
  g_object_set_data_full(G_OBJECT(view), SHOWN, g_steal_pointer(&text), g_free);
  pxw_field_set(g_object_get_data(G_OBJECT(view), FIELD), value, FALSE);
}

static gboolean on_shortcut(GtkWidget *view, GVariant *arguments, gpointer data)
{
  commit(view);
  return TRUE;
}

static void update_scheme(GtkSourceBuffer *buffer)
{
  gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                 gtk_source_style_scheme_manager_get_default(),
                                                 dark ? "Adwaita-dark" : "Adwaita"));
}

static GtkWidget *new_view(void)
{
  g_autoptr(GtkSourceBuffer) buffer = gtk_source_buffer_new(NULL);
  gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                             gtk_source_language_manager_get_default(), "c"));
  pxw_observe(adw_style_manager_get_default(), "notify::dark", update_scheme, buffer);
  update_scheme(buffer);
  return g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE, "auto-indent",
                      TRUE, "accepts-tab", FALSE, "top-margin", 6, "left-margin", 6, NULL);
}

static void build(PxwField *field)
{
  GtkWidget *view = new_view();
  g_object_set_data(G_OBJECT(view), FIELD, field);
  pxw_widget_set_label(view, field->param.name);
  gtk_widget_set_tooltip_text(view, _("Ctrl+Enter applies the code"));

  GtkEventController *focus = gtk_event_controller_focus_new();
  pxw_observe(focus, "leave", commit, view);
  gtk_widget_add_controller(view, focus);
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Return, GDK_CONTROL_MASK),
                       gtk_callback_action_new(on_shortcut, NULL, NULL)));
  gtk_widget_add_controller(view, keys);

  field->wide = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                             "min-content-height", HEIGHT, NULL);
}

/* What is being typed stays, unless the graph's own text has changed. */
static void show(PxwField *field, const PxwExpr *value)
{
  GtkWidget *view = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(field->wide));
  if (g_strcmp0(value->text, g_object_get_data(G_OBJECT(view), SHOWN)) == 0)
    return;
  g_object_set_data_full(G_OBJECT(view), SHOWN, g_strdup(value->text), g_free);
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), value->text, -1);
}

const PxwValueEditor pxw_code_editor = {pxw_value_is_string, build, show};
