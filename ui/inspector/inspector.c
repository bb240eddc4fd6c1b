#include "inspector/inspector.h"

#include <glib/gi18n.h>
#include <math.h>

#include "catalog/own-code.h"
#include "inspector/code-editor.h"
#include "inspector/param-row.h"
#include "media/input-mode.h"
#include "model/code-commands.h"
#include "model/commands.h"
#include "model/value-commands.h"
#include "widgets.h"

#define MAX_PROBLEMS 20
#define MAX_GRAPH_PARAMS 100
#define WIDTH_FOR_CODE 600

struct _PxwInspector {
  AdwBin parent_instance;
  GtkLabel *title, *help;
  GtkWidget *bypass_button, *delete_button, *graph_section, *problem_section;
  GtkWidget *code_button, *more_params;
  GtkToggleButton *widen_button;
  PxwCodeEditor *code_editor;
  GtkListBox *node_rows, *graph_rows;
  GtkBox *problems;

  PxwWorkspace *workspace;
  PxwPlayback *playback;
  GSimpleAction *edit_as_code;
  int usual_width; /* while it is widened for code, else 0 */
  /* Rows are made again only when these change, so that a slider survives the edits it makes. */
  char *node_shape, *graph_shape;
};

G_DEFINE_FINAL_TYPE(PxwInspector, pxw_inspector, ADW_TYPE_BIN)

static void append_shape(GString *shape, const PxwRowSubject *subject)
{
  const PxwParam *param = &subject->param;
  /* A user's node file may have been saved with other tags. */
  g_autofree char *choices = param->choices ? g_strjoinv("|", param->choices) : NULL;
  const char *const texts[] = {param->name,
                               subject->role,
                               param->unit,
                               choices,
                               param->help,
                               param->fallback_text,
                               subject->type ? subject->type->name : NULL};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_string_append_printf(shape, ",%s", texts[i] ? texts[i] : "");
  g_string_append_printf(shape, " %d %u %g %g %g %g", param->type, param->length, param->low,
                         param->high, param->slider_low, param->slider_high);
}

/* Those of `node`, or with NULL those of the graph. `subjects` is of PxwRowSubject. */
static void update_rows(PxwInspector *self, const char *node, const GArray *subjects)
{
  GtkListBox *list = node ? self->node_rows : self->graph_rows;
  char **known_shape = node ? &self->node_shape : &self->graph_shape;
  g_autoptr(GString) shape = g_string_new(node);
  for (guint i = 0; i < subjects->len; i++)
    append_shape(shape, &g_array_index(subjects, PxwRowSubject, i));

  if (g_strcmp0(shape->str, *known_shape) != 0) {
    g_free(*known_shape);
    *known_shape = g_strdup(shape->str);
    pxw_widget_remove_children(list);
    for (guint i = 0; i < subjects->len; i++)
      gtk_list_box_append(list, pxw_param_row_new(self->workspace, self->playback, node,
                                                  &g_array_index(subjects, PxwRowSubject, i)));
  }
  for (guint i = 0; i < subjects->len; i++)
    pxw_param_row_update(PXW_PARAM_ROW(gtk_list_box_get_row_at_index(list, (int)i)));
  gtk_widget_set_visible(GTK_WIDGET(list), subjects->len > 0);
}

/* `node` may be NULL. */
static GArray *list_node_subjects(const PxwNode *node, gboolean code_is_shown)
{
  GArray *subjects = g_array_new(FALSE, FALSE, sizeof(PxwRowSubject));
  g_autoptr(GArray) params = node ? pxw_node_list_params(node) : NULL;
  for (guint i = 0; params && i < params->len; i++) {
    const PxwParam *param = &g_array_index(params, PxwParam, i);
    gboolean repeats = node->repeat && i < node->repeat->params->len;
    PxwRowSubject subject = {*param, repeats ? node->repeat : node->type, param->name};
    if (!code_is_shown || !g_str_equal(param->name, PXW_CODE_SOURCE))
      g_array_append_val(subjects, subject);
  }
  return subjects;
}

/* A value that the graph sets stays in view, so that it can be reset. The rows are not made anew,
 * since the source's own row may be in the middle of an edit. */
static void hide_ignored_rows(PxwInspector *self, const PxwNode *input, const GArray *subjects)
{
  const PxwExpr *source =
      pxw_graph_get_literal(pxw_workspace_get_graph(self->workspace), input, "source");
  const char *text = source && source->kind == PXW_EXPR_STRING ? source->text : "";
  for (guint i = 0; i < subjects->len; i++) {
    const char *param = g_array_index(subjects, PxwRowSubject, i).param.name;
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->node_rows, (int)i);
    gtk_widget_set_visible(GTK_WIDGET(row), pxw_node_get_value(input, param) ||
                                                !pxw_input_mode_is_ignored(text, param));
  }
}

static void update_width(PxwInspector *self)
{
  gboolean wide = gtk_widget_get_visible(GTK_WIDGET(self->code_editor)) &&
                  gtk_toggle_button_get_active(self->widen_button);
  if (wide == (self->usual_width > 0))
    return;
  GtkPaned *divider = GTK_PANED(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_PANED));
  int all = gtk_widget_get_width(GTK_WIDGET(divider)), now = all - gtk_paned_get_position(divider);
  gtk_paned_set_position(divider, all - (wide ? MAX(now, WIDTH_FOR_CODE) : self->usual_width));
  self->usual_width = wide ? now : 0;
}

/* Returns whether the code editor is shown. */
static gboolean update_code(PxwInspector *self, const char *name)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  gboolean has_code = name && pxw_code_get_text(graph, name);
  gboolean can_have_code = name && pxw_code_can_replace(graph, name);
  pxw_code_editor_show(self->code_editor, has_code ? name : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->widen_button), has_code);
  gtk_widget_set_visible(self->code_button, can_have_code);
  g_simple_action_set_enabled(self->edit_as_code, can_have_code);
  update_width(self);
  return has_code;
}

static void update_node(PxwInspector *self)
{
  PxwGraph *graph = pxw_workspace_get_graph(self->workspace);
  const char *name = pxw_workspace_get_current(self->workspace);
  const PxwStatement *statement = name ? pxw_outline_find(graph, name) : NULL;
  const PxwNode *node = statement ? pxw_graph_find_node(graph, name) : NULL;
  const PxwNodeType *type = node ? node->type : NULL;
  if (type && node->repeat)
    type = node->repeat;
  const char *help = _("Select a node to change it, or press Shift+A to add one. Drag from dot to "
                       "dot to wire them.");
  if (statement)
    help = type ? type->help : _("This is kept as it is written when the graph is saved.");
  gtk_label_set_label(self->title, type ? type->title : statement ? name : _("No Selection"));
  gtk_label_set_label(self->help, help ? help : "");
  gboolean has_code = update_code(self, name);
  gtk_widget_set_visible(GTK_WIDGET(self->help), help && *help && !has_code);
  gtk_widget_set_visible(self->delete_button, statement != NULL);
  gtk_widget_set_visible(self->bypass_button, type && pxw_outline_can_bypass(type));
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->bypass_button),
                               statement && statement->bypass);
  g_autoptr(GArray) subjects = list_node_subjects(type ? node : NULL, has_code);
  update_rows(self, name ? name : "", subjects);
  if (type && type->kind == PXW_NODE_INPUT)
    hide_ignored_rows(self, node, subjects);
}

static PxwParamType guess_type(const PxwExpr *value)
{
  switch (value->kind) {
  case PXW_EXPR_BOOLEAN:
    return PXW_PARAM_BOOL;
  case PXW_EXPR_STRING:
    return PXW_PARAM_TEXT;
  case PXW_EXPR_LIST:
    return PXW_PARAM_LIST;
  default:
    return PXW_PARAM_FLOAT;
  }
}

/* A `param` has no declared type: the parameter that it feeds decides the editor, else its value.
 */
static PxwRowSubject describe_param(const PxwGraph *graph, const PxwStatement *statement)
{
  const PxwNodeType *type = NULL;
  const PxwParam *use = pxw_value_find_use(graph, statement->name, &type);
  const PxwParam guess = {.type = guess_type(statement->value),
                          .low = -INFINITY,
                          .high = INFINITY,
                          .slider_low = -INFINITY,
                          .slider_high = INFINITY};
  PxwParam param = use ? *use : guess;
  param.name = statement->name;
  param.help = statement->help;
  if (statement->has_range && (statement->low != param.low || statement->high != param.high)) {
    param.low = param.slider_low = statement->low;
    param.high = param.slider_high = statement->high;
  }
  return (PxwRowSubject){param, use ? type : NULL, use ? use->name : statement->name};
}

static void update_graph_params(PxwInspector *self)
{
  const PxwDocument *document = pxw_workspace_get_document(self->workspace);
  const GPtrArray *statements = pxw_document_get_statements(document);
  g_autoptr(GArray) subjects = g_array_new(FALSE, FALSE, sizeof(PxwRowSubject));

  guint count = 0;
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind != PXW_STATEMENT_PARAM ||
        pxw_document_find(document, statement->name) != statement || ++count > MAX_GRAPH_PARAMS)
      continue;
    PxwRowSubject subject = describe_param(pxw_workspace_get_graph(self->workspace), statement);
    g_array_append_val(subjects, subject);
  }
  update_rows(self, NULL, subjects);
  gtk_widget_set_visible(self->graph_section, count > 0);
  gtk_widget_set_visible(self->more_params, count > MAX_GRAPH_PARAMS);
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

static void on_edit_as_code(PxwInspector *self)
{
  g_autofree char *name = g_strdup(pxw_workspace_get_current(self->workspace));
  pxw_command_edit_as_code(self->workspace, name);
  gtk_toggle_button_set_active(self->widen_button, TRUE);
  pxw_code_editor_start(self->code_editor);
}

void pxw_inspector_add_actions(PxwInspector *self, GActionMap *actions)
{
  g_action_map_add_action(actions, G_ACTION(self->edit_as_code));
}

void pxw_inspector_set_workspace(PxwInspector *self, PxwWorkspace *workspace, PxwPlayback *playback)
{
  self->workspace = g_object_ref(workspace);
  self->playback = g_object_ref(playback);
  pxw_code_editor_set_workspace(self->code_editor, workspace, playback);
  pxw_observe(workspace, "replaced", forget_shapes, self);
  pxw_observe(workspace, "changed", on_changed, self);
  pxw_observe(workspace, "selection-changed", update_node, self);
}

static void pxw_inspector_finalize(GObject *object)
{
  PxwInspector *self = PXW_INSPECTOR(object);
  forget_shapes(self);
  g_clear_object(&self->workspace);
  g_clear_object(&self->playback);
  g_clear_object(&self->edit_as_code);
  G_OBJECT_CLASS(pxw_inspector_parent_class)->finalize(object);
}

static void pxw_inspector_class_init(PxwInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = pxw_inspector_finalize;
  g_type_ensure(PXW_TYPE_CODE_EDITOR);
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
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, more_params);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, problems);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, code_button);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, widen_button);
  gtk_widget_class_bind_template_child(widget_class, PxwInspector, code_editor);
  gtk_widget_class_bind_template_callback(widget_class, update_width);
  gtk_widget_class_bind_template_callback(widget_class, on_bypass_clicked);
}

static void pxw_inspector_init(PxwInspector *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->edit_as_code = g_simple_action_new("edit-as-code", NULL);
  g_simple_action_set_enabled(self->edit_as_code, FALSE);
  pxw_observe(self->edit_as_code, "activate", on_edit_as_code, self);
}
