#include "inspector/param-row.h"

#include <glib/gi18n.h>

#include "inspector/expression-hint.h"
#include "inspector/key-list.h"
#include "model/outline.h"
#include "model/value-commands.h"
#include "widgets.h"

#define UNIT_OPACITY 0.55

struct _PxwParamRow {
  GtkListBoxRow parent_instance;
  GtkBox *column, *line;
  GtkLabel *name_label;
  GtkWidget *reset_button, *menu_button, *text_entry, *hint;
  GtkWidget *key_list; /* NULL unless the value can be animated */

  PxwField field;
  const PxwValueEditor *editor;
  PxwGraph *origin; /* owns what `field.param` points to */
  GSimpleActionGroup *actions;
  gboolean prefers_text;
  gboolean fixed;  /* it must be written out in its node */
  double position; /* of the playhead, when the value was last shown */
};

G_DEFINE_FINAL_TYPE(PxwParamRow, pxw_param_row, GTK_TYPE_LIST_BOX_ROW)

static GSimpleAction *get_action(PxwParamRow *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void update_actions(PxwParamRow *self, gboolean editable, gboolean as_text)
{
  PxwField *field = &self->field;
  const PxwExpr *value = pxw_field_get_value(field);
  gboolean can_reset = field->node && pxw_field_get_written(field) && !self->fixed;
  g_simple_action_set_state(get_action(self, "text"), g_variant_new_boolean(as_text));
  g_simple_action_set_enabled(get_action(self, "text"), editable);
  g_simple_action_set_enabled(get_action(self, "key"), self->key_list && editable);
  g_simple_action_set_enabled(get_action(self, "expose"),
                              field->node && !self->fixed && pxw_value_is_literal(value));
  g_simple_action_set_enabled(get_action(self, "reset"), can_reset);
  gtk_widget_set_visible(self->reset_button, can_reset);
}

void pxw_param_row_update(PxwParamRow *self)
{
  PxwField *field = &self->field;
  const PxwExpr *written = pxw_field_get_written(field), *value = pxw_field_get_value(field);
  g_autofree char *text =
      written ? pxw_outline_get_text(pxw_workspace_get_graph(field->workspace), written)
              : g_strdup(field->param.fallback_text);
  gboolean editable = self->editor->accepts(field, value);
  gboolean as_text = !editable || self->prefers_text;
  self->position = pxw_playback_get_status(field->playback)->position;

  field->showing = TRUE;
  if (editable)
    self->editor->show(field, value);
  if (self->key_list)
    pxw_key_list_show(self->key_list, field, as_text ? NULL : value);
  pxw_field_entry_show(self->text_entry, text);
  field->showing = FALSE;

  if (field->compact)
    gtk_widget_set_visible(field->compact, !as_text);
  if (field->wide)
    gtk_widget_set_visible(field->wide, !as_text);
  gtk_widget_set_visible(self->text_entry, as_text);
  pxw_expression_hint_show(self->hint, field, as_text && written ? text : NULL);
  update_actions(self, editable, as_text);
}

static gboolean is_being_typed_in(PxwParamRow *self)
{
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  GtkWidget *entry = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_ENTRY) : NULL;
  return entry && gtk_widget_is_ancestor(entry, GTK_WIDGET(self)) &&
         pxw_field_entry_is_edited(entry);
}

static void follow_playhead(PxwParamRow *self)
{
  PxwField *field = &self->field;
  if (gtk_widget_get_root(GTK_WIDGET(self)) && pxw_field_exists(field) &&
      self->position != pxw_playback_get_status(field->playback)->position &&
      !pxw_value_is_literal(pxw_field_get_value(field)) && !is_being_typed_in(self))
    pxw_param_row_update(self);
}

static void on_typed(PxwParamRow *self, GtkWidget *entry)
{
  if (self->field.showing || !gtk_widget_get_root(entry))
    return;
  const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
  pxw_expression_hint_show(self->hint, &self->field, *text ? text : NULL);
}

static void on_text(GSimpleAction *action, GVariant *state, gpointer data)
{
  PxwParamRow *self = data;
  self->prefers_text = g_variant_get_boolean(state);
  pxw_param_row_update(self);
}

static void on_key(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  PxwParamRow *self = data;
  double number;
  if (pxw_field_get_present(&self->field, pxw_field_get_value(&self->field), &number))
    pxw_field_set_key(&self->field, number, FALSE);
}

static void on_expose(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr(PxwParamRow) self = g_object_ref(data);
  pxw_command_expose(self->field.workspace, self->field.node, &self->field.param);
}

static void on_reset(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr(PxwParamRow) self = g_object_ref(data);
  pxw_field_set(&self->field, NULL, FALSE);
}

/* Only when it is first opened, as menus would double the time that showing a node takes. */
static void create_menu(GtkMenuButton *button, gpointer data)
{
  PxwParamRow *self = data;
  if (gtk_menu_button_get_menu_model(button))
    return;
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append(menu, _("Edit as an _Expression"), "param.text");
  if (self->key_list)
    g_menu_append(menu, _("Add _Keyframe"), "param.key");
  if (self->field.node) {
    g_menu_append(menu, _("Expose as a Graph _Parameter"), "param.expose");
    g_menu_append(menu, _("_Reset to the Default"), "param.reset");
  }
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
  gtk_popover_set_has_arrow(gtk_menu_button_get_popover(button), FALSE);
}

static void pxw_param_row_finalize(GObject *object)
{
  PxwParamRow *self = PXW_PARAM_ROW(object);
  g_object_unref(self->field.workspace);
  g_object_unref(self->field.playback);
  g_object_unref(self->actions);
  g_free(self->field.node);
  pxw_graph_unref(self->origin);
  G_OBJECT_CLASS(pxw_param_row_parent_class)->finalize(object);
}

static void pxw_param_row_class_init(PxwParamRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_param_row_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("inspector/param-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwParamRow, column);
  gtk_widget_class_bind_template_child(widget_class, PxwParamRow, line);
  gtk_widget_class_bind_template_child(widget_class, PxwParamRow, name_label);
  gtk_widget_class_bind_template_child(widget_class, PxwParamRow, reset_button);
  gtk_widget_class_bind_template_child(widget_class, PxwParamRow, menu_button);
}

static void pxw_param_row_init(PxwParamRow *self)
{
  static const GActionEntry entries[] = {
      {"text", .state = "false", .change_state = on_text},
      {"key", on_key},
      {"expose", on_expose},
      {"reset", on_reset},
  };
  gtk_widget_init_template(GTK_WIDGET(self));
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                  self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "param", G_ACTION_GROUP(self->actions));
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->menu_button), create_menu, self,
                                        NULL);
}

static void show_name(GtkLabel *label, const PxwParam *param)
{
  g_autofree char *text = g_strconcat(param->name, " ", param->unit, NULL);
  g_autofree char *help = param->help ? g_utf8_make_valid(param->help, -1) : NULL;
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  PangoAttribute *dim = pango_attr_foreground_alpha_new(UNIT_OPACITY * G_MAXUINT16);
  dim->start_index = strlen(param->name);
  pango_attr_list_insert(attributes, dim);

  gtk_label_set_text(label, text);
  gtk_label_set_attributes(label, attributes);
  gtk_widget_set_tooltip_text(GTK_WIDGET(label), help);
}

static void set_names(PxwParamRow *self, const PxwParam *param)
{
  g_autofree char *reset = g_strdup_printf(_("Reset %s"), param->name);
  g_autofree char *menu = g_strdup_printf(_("Options for %s"), param->name);

  show_name(self->name_label, param);
  pxw_widget_set_label(self->reset_button, reset);
  pxw_widget_set_label(self->menu_button, menu);
}

static void add_editors(PxwParamRow *self)
{
  PxwField *field = &self->field;
  self->editor->build(field);
  if (field->compact) {
    gtk_widget_set_valign(field->compact, GTK_ALIGN_CENTER);
    gtk_box_insert_child_after(self->line, field->compact, self->reset_button);
  }
  if (field->wide)
    gtk_box_append(self->column, field->wide);
  /* A `param` holds no expression, and so no keys. */
  if (field->node && self->editor == &pxw_number_editor) {
    self->key_list = pxw_key_list_new(field);
    gtk_box_append(self->column, self->key_list);
  }

  g_autofree char *label = g_strdup_printf(_("%s expression"), field->param.name);
  self->text_entry = pxw_field_entry_new(field, label, pxw_field_commit_typed);
  gtk_widget_add_css_class(self->text_entry, "monospace");
  gtk_box_append(self->column, self->text_entry);
  self->hint = pxw_expression_hint_new();
  gtk_box_append(self->column, self->hint);
  pxw_observe(self->text_entry, "changed", on_typed, self);
  if (self->editor == &pxw_number_editor)
    pxw_observe(field->compact, "changed", on_typed, self);
}

GtkWidget *pxw_param_row_new(PxwWorkspace *workspace, PxwPlayback *playback, const char *node,
                             const PxwRowSubject *subject)
{
  PxwParamRow *self = g_object_new(PXW_TYPE_PARAM_ROW, NULL);
  self->origin = pxw_graph_ref(pxw_workspace_get_graph(workspace));
  self->field = (PxwField){g_object_ref(workspace), g_object_ref(playback), g_strdup(node),
                           subject->param, subject->role};
  self->editor = pxw_value_editor_find(&self->field, subject->type);
  self->fixed = subject->type && subject->type->kind == PXW_NODE_REPEAT &&
                subject->param.type == PXW_PARAM_TEXT;
  set_names(self, &subject->param);
  add_editors(self);
  pxw_observe(playback, "status", follow_playhead, self);
  return GTK_WIDGET(self);
}
