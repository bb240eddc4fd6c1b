#include "inspector/param-row.h"

#include <glib/gi18n.h>

#include "inspector/field.h"
#include "model/outline.h"
#include "widgets.h"

struct _PxwParamRow {
  GtkListBoxRow parent_instance;
  GtkBox *column, *line;
  GtkLabel *name_label;
  GtkWidget *reset_button, *text_button, *text_entry;

  PxwField field;
  const PxwValueEditor *editor; /* may be NULL */
  PxwGraph *origin;             /* owns what `field.param` points to */
};

G_DEFINE_FINAL_TYPE(PxwParamRow, pxw_param_row, GTK_TYPE_LIST_BOX_ROW)

/* What the graph says, or NULL for the default. */
static const PxwExpr *get_written_value(const PxwField *field)
{
  PxwGraph *graph = pxw_workspace_get_graph(field->workspace);
  if (!field->node)
    return pxw_document_find(pxw_graph_get_document(graph), field->param.name)->value;
  return pxw_outline_get_value(pxw_graph_find_node(graph, field->node), field->param.name);
}

void pxw_param_row_update(PxwParamRow *self)
{
  PxwField *field = &self->field;
  const PxwExpr *written = get_written_value(field);
  const PxwExpr *value = written ? written : field->param.fallback;
  g_autofree char *text =
      written ? pxw_outline_get_text(pxw_workspace_get_graph(field->workspace), written)
              : g_strdup(field->param.fallback_text);
  gboolean editable = self->editor && self->editor->accepts(&field->param, value);
  gboolean as_text =
      !editable || gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->text_button));

  field->showing = TRUE;
  if (editable)
    self->editor->show(field, value);
  pxw_field_entry_show(self->text_entry, text);
  field->showing = FALSE;

  if (field->compact)
    gtk_widget_set_visible(field->compact, !as_text);
  if (field->wide)
    gtk_widget_set_visible(field->wide, !as_text);
  gtk_widget_set_visible(self->text_entry, as_text);
  gtk_widget_set_visible(self->text_button, editable);
  gtk_widget_set_visible(self->reset_button, field->node && written);
}

static void on_reset(PxwParamRow *self)
{
  pxw_field_set(&self->field, NULL, FALSE);
}

static void pxw_param_row_finalize(GObject *object)
{
  PxwParamRow *self = PXW_PARAM_ROW(object);
  g_object_unref(self->field.workspace);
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
  gtk_widget_class_bind_template_child(widget_class, PxwParamRow, text_button);
  gtk_widget_class_bind_template_callback(widget_class, on_reset);
  gtk_widget_class_bind_template_callback(widget_class, pxw_param_row_update);
}

static void pxw_param_row_init(PxwParamRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void set_names(PxwParamRow *self, const PxwParam *param)
{
  g_autofree char *markup = g_markup_printf_escaped("%s <span alpha='55%%'>%s</span>", param->name,
                                                    param->unit ? param->unit : "");
  g_autofree char *reset = g_strdup_printf(_("Reset %s"), param->name);
  g_autofree char *as_text = g_strdup_printf(_("Edit %s as an expression"), param->name);
  gtk_label_set_markup(self->name_label, markup);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->name_label), param->help);
  pxw_widget_set_label(self->reset_button, reset);
  gtk_accessible_reset_relation(GTK_ACCESSIBLE(self->text_button),
                                GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  pxw_widget_set_label(self->text_button, as_text);
}

static void add_editors(PxwParamRow *self)
{
  PxwField *field = &self->field;
  if (self->editor)
    self->editor->build(field);
  if (field->compact) {
    gtk_widget_set_valign(field->compact, GTK_ALIGN_CENTER);
    gtk_box_append(self->line, field->compact);
  }
  if (field->wide)
    gtk_box_append(self->column, field->wide);

  g_autofree char *label = g_strdup_printf(_("%s expression"), field->param.name);
  self->text_entry = pxw_field_entry_new(field, label, pxw_field_set_typed);
  gtk_widget_add_css_class(self->text_entry, "monospace");
  gtk_box_append(self->column, self->text_entry);
}

static const PxwValueEditor *choose_editor(const PxwNode *node, const PxwParam *param)
{
  if (node && pxw_outline_is_code(node, param->name))
    return &pxw_code_editor;
  if (node && node->type->kind == PXW_NODE_INPUT && g_str_equal(param->name, "source"))
    return &pxw_source_editor;
  return param->file ? &pxw_lut_editor : pxw_value_editor_find(param);
}

PxwParamRow *pxw_param_row_new(PxwWorkspace *workspace, const char *node, const PxwParam *param)
{
  PxwParamRow *self = g_object_new(PXW_TYPE_PARAM_ROW, NULL);
  self->origin = pxw_graph_ref(pxw_workspace_get_graph(workspace));
  self->field = (PxwField){g_object_ref(workspace), g_strdup(node), *param};

  self->editor = choose_editor(node ? pxw_graph_find_node(self->origin, node) : NULL, param);
  set_names(self, param);
  add_editors(self);
  return self;
}
