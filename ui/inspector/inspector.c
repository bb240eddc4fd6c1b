#include "inspector/inspector.h"

#include <glib/gi18n.h>
#include <math.h>

#include "inspector/param-row.h"
#include "model/commands.h"
#include "widgets.h"

#define MAX_PROBLEMS 20

struct _PxwInspector {
  AdwBin parent_instance;
  GtkLabel *title, *help;
  GtkWidget *bypass_button, *delete_button, *graph_section, *problem_section;
  GtkListBox *node_rows, *graph_rows;
  GtkBox *problems;

  PxwWorkspace *workspace;
  /* Rows are made again only when these change, so that a slider survives the edits it makes. */
  char *node_shape, *graph_shape;
};

G_DEFINE_FINAL_TYPE(PxwInspector, pxw_inspector, ADW_TYPE_BIN)

/* Those of `node`, or with NULL those of the graph. */
static void update_rows(PxwInspector *self, const char *node, const char *type,
                        const GArray *params)
{
  GtkListBox *list = node ? self->node_rows : self->graph_rows;
  char **known_shape = node ? &self->node_shape : &self->graph_shape;
  guint n_params = params ? params->len : 0;
  g_autoptr(GString) shape = g_string_new(NULL);
  g_string_printf(shape, "%s %s", node ? node : "", type ? type : "");
  for (guint i = 0; i < n_params; i++) {
    const PxwParam *param = &g_array_index(params, PxwParam, i);
    g_string_append_printf(shape, ",%s %d %u", param->name, param->type, param->length);
    /* A user's node file may have been saved with other tags. */
    g_autofree char *choices = param->choices ? g_strjoinv("|", param->choices) : NULL;
    if (node)
      g_string_append_printf(shape, " %s %g %g %g %g %s %s", param->fallback_text, param->low,
                             param->high, param->slider_low, param->slider_high,
                             choices ? choices : "", param->help);
  }

  if (g_strcmp0(shape->str, *known_shape) != 0) {
    g_free(*known_shape);
    *known_shape = g_strdup(shape->str);
    pxw_widget_remove_children(list);
    for (guint i = 0; i < n_params; i++) {
      const PxwParam *param = &g_array_index(params, PxwParam, i);
      gtk_list_box_append(list, GTK_WIDGET(pxw_param_row_new(self->workspace, node, param)));
    }
  }
  for (guint i = 0; i < n_params; i++)
    pxw_param_row_update(PXW_PARAM_ROW(gtk_list_box_get_row_at_index(list, i)));
  gtk_widget_set_visible(GTK_WIDGET(list), n_params > 0);
}

static void update_node(PxwInspector *self)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  const char *name = pxw_workspace_get_current(self->workspace);
  const PxwStatement *statement = name ? pxw_outline_find(graph, name) : NULL;
  const PxwNodeType *type = statement ? pxw_outline_get_type(graph, name) : NULL;

  const char *help = _("Select a node to change it, or press Shift+A to add one. Drag from dot to "
                       "dot to wire them.");
  if (statement)
    help = type ? type->help : _("This is kept as it is written when the graph is saved.");
  gtk_label_set_label(self->title, type ? type->title : statement ? name : _("No Selection"));
  gtk_label_set_label(self->help, help ? help : "");
  gtk_widget_set_visible(GTK_WIDGET(self->help), help && *help);
  gtk_widget_set_visible(self->delete_button, statement != NULL);
  gtk_widget_set_visible(self->bypass_button, type && pxw_outline_can_bypass(type));
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->bypass_button),
                               statement && statement->bypass);
  g_autoptr(GArray) params =
      type ? pxw_outline_list_params(pxw_graph_find_node(graph, name)) : NULL;
  update_rows(self, name ? name : "", type ? statement->type : NULL, params);
}

/* A `param` has no declared type: its value decides the editor. */
static PxwParam describe_param(const PxwStatement *statement)
{
  PxwParam param = {
      .name = statement->name,
      .help = statement->help,
      .type = PXW_PARAM_FLOAT,
      .slider_low = statement->has_range ? statement->low : -INFINITY,
      .slider_high = statement->has_range ? statement->high : INFINITY,
  };
  if (statement->value->kind == PXW_EXPR_BOOLEAN) {
    param.type = PXW_PARAM_BOOL;
  } else if (statement->value->kind == PXW_EXPR_STRING) {
    param.type = PXW_PARAM_TEXT;
  } else if (statement->value->kind == PXW_EXPR_LIST) {
    param.type = PXW_PARAM_LIST;
    param.length = statement->value->n_operands;
  }
  return param;
}

static void update_graph_params(PxwInspector *self)
{
  const PxwDocument *document = pxw_workspace_get_document(self->workspace);
  const GPtrArray *statements = pxw_document_get_statements(document);
  g_autoptr(GArray) params = g_array_new(FALSE, FALSE, sizeof(PxwParam));

  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_PARAM &&
        pxw_document_find(document, statement->name) == statement) {
      PxwParam param = describe_param(statement);
      g_array_append_val(params, param);
    }
  }
  update_rows(self, NULL, NULL, params);
  gtk_widget_set_visible(self->graph_section, params->len > 0);
}

static void update_problems(PxwInspector *self)
{
  const GPtrArray *problems = pxw_graph_get_problems(pxw_workspace_get_graph(self->workspace));
  pxw_widget_remove_children(self->problems);
  for (guint i = 0; i < MIN(problems->len, MAX_PROBLEMS); i++) {
    const PxwProblem *problem = problems->pdata[i];
    guint line, column;
    pxw_document_locate(pxw_workspace_get_document(self->workspace), problem->span.start, &line,
                        &column);
    g_autofree char *message = g_utf8_make_valid(problem->message, -1);
    g_autofree char *text = g_strdup_printf(_("Line %u: %s"), line, message);
    gtk_box_append(self->problems, pxw_paragraph_new(text, "problem"));
  }
  gtk_widget_set_visible(self->problem_section, problems->len > 0);
}

static void on_changed(PxwInspector *self)
{
  update_node(self);
  update_graph_params(self);
  update_problems(self);
}

static void forget_shapes(PxwInspector *self)
{
  g_clear_pointer(&self->node_shape, g_free);
  g_clear_pointer(&self->graph_shape, g_free);
}

static void on_bypass_clicked(PxwInspector *self)
{
  pxw_command_toggle_bypass(self->workspace);
  update_node(self);
}

void pxw_inspector_set_workspace(PxwInspector *self, PxwWorkspace *workspace)
{
  self->workspace = g_object_ref(workspace);
  pxw_observe(workspace, "replaced", forget_shapes, self);
  pxw_observe(workspace, "changed", on_changed, self);
  pxw_observe(workspace, "selection-changed", update_node, self);
}

static void pxw_inspector_finalize(GObject *object)
{
  PxwInspector *self = PXW_INSPECTOR(object);
  forget_shapes(self);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(pxw_inspector_parent_class)->finalize(object);
}

static void pxw_inspector_class_init(PxwInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_inspector_finalize;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, PXW_RESOURCE("inspector/inspector.ui"));
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, title);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, help);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, bypass_button);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, delete_button);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, graph_section);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, problem_section);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, node_rows);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, graph_rows);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, problems);
  gtk_widget_class_bind_template_callback(widget_class, on_bypass_clicked);
}

static void pxw_inspector_init(PxwInspector *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
