#include "model/commands.h"

#include <glib/gi18n.h>

#include "graph/error.h"
#include "graph/excerpt.h"
#include "graph/literal.h"
#include "graph/names.h"
#include "graph/notes.h"
#include "media/source.h"
#include "model/paths.h"

static gboolean is_in_group(PxwWorkspace *workspace)
{
  return *pxw_workspace_get_trail(workspace) != NULL;
}

static const PxwExpr *argument_value(const PxwNode *node, guint position)
{
  return g_array_index(node->statement->arguments, PxwArgument, position).value;
}

/* A `repeat` has its own arguments among the repeated node's, so places say nothing by themselves.
 */
static const char *repeat_argument_name(const PxwNode *node, guint position)
{
  const PxwExpr *value = argument_value(node, position);
  for (guint i = 0; i < node->type->inputs->len; i++)
    if (node->inputs[i] == value)
      return g_array_index(node->type->inputs, PxwInput, i).name;
  g_autoptr(GArray) params = pxw_node_list_params(node);
  for (guint i = 0; i < params->len; i++)
    if (pxw_node_get_value(node, g_array_index(params, PxwParam, i).name) == value)
      return g_array_index(params, PxwParam, i).name;
  return NULL;
}

const char *pxw_command_name_argument(const char *node, guint position, gpointer graph)
{
  const PxwNodeType *type = pxw_outline_get_type(graph, node);
  if (type && pxw_graph_find_node(graph, node)->repeat)
    return repeat_argument_name(pxw_graph_find_node(graph, node), position);
  if (!type || position >= type->inputs->len + type->params->len)
    return NULL;
  if (position < type->inputs->len)
    return g_array_index(type->inputs, PxwInput, position).name;
  return g_array_index(type->params, PxwParam, position - type->inputs->len).name;
}

void pxw_command_advance(PxwDocument **document, PxwDocument *edited)
{
  pxw_document_unref(*document);
  *document = edited;
}

gboolean pxw_command_apply_if_sound(PxwWorkspace *workspace, PxwDocument *edited,
                                    const char *refusal)
{
  g_autoptr(PxwDocument) document = edited;
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  const GPtrArray *problems = pxw_graph_get_problems(graph);

  for (guint i = 0; i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    if (!pxw_outline_has_problem(pxw_workspace_get_graph(workspace), problem->message)) {
      g_autofree char *message = g_strjoin(" ", refusal, problem->message, NULL);
      pxw_workspace_tell(workspace, message);
      return FALSE;
    }
  }
  pxw_workspace_apply(workspace, g_steal_pointer(&document), NULL);
  return TRUE;
}

void pxw_command_add_node(PxwWorkspace *workspace, const char *type, double x, double y)
{
  g_autofree char *name = NULL;
  PxwDocument *document = pxw_workspace_get_document(workspace);
  pxw_workspace_apply(workspace, pxw_edit_add_node(document, type, x, y, &name), NULL);
  pxw_workspace_select(workspace, name);
}

/* Applies `document` without the selected nodes, notes and frames. */
static void delete_from(PxwWorkspace *workspace, const PxwDocument *document)
{
  g_autoptr(PxwDocument) rest =
      pxw_notes_remove(document, pxw_workspace_get_selected_notes(workspace));
  PxwDocument *edited =
      pxw_edit_remove_nodes(rest, pxw_workspace_get_selection(workspace), pxw_command_name_argument,
                            pxw_workspace_get_graph(workspace));
  pxw_workspace_apply(workspace, edited, NULL);
}

void pxw_command_delete_selection(PxwWorkspace *workspace)
{
  delete_from(workspace, pxw_workspace_get_document(workspace));
}

/* What feeds `name` once the selected nodes are gone, or NULL. */
static const PxwExpr *find_upstream(PxwWorkspace *workspace, const char *name)
{
  /* No more steps than there are selected nodes, which may form a loop. */
  for (const char *const *step = pxw_workspace_get_selection(workspace); *step; step++) {
    const PxwNode *node = pxw_graph_find_node(pxw_workspace_get_graph(workspace), name);
    const PxwExpr *wire = node && node->type && node->type->inputs->len ? node->inputs[0] : NULL;
    if (!wire || !pxw_workspace_is_selected(workspace, wire->text))
      return wire;
    name = wire->text;
  }
  return NULL;
}

/* Of PxwExpr: the references of the statements that are not selected. */
static GPtrArray *list_outer_references(PxwWorkspace *workspace)
{
  const GPtrArray *statements = pxw_document_get_statements(pxw_workspace_get_document(workspace));
  GPtrArray *references = g_ptr_array_new();
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind != PXW_STATEMENT_NODE ||
        !pxw_workspace_is_selected(workspace, statement->name))
      pxw_statement_collect_references(statement, references);
  }
  return references;
}

void pxw_command_delete_and_rejoin(PxwWorkspace *workspace)
{
  static const char *const sizes[] = {"width", "height", NULL};
  PxwDocument *document = pxw_workspace_get_document(workspace);
  g_autoptr(GPtrArray) references = list_outer_references(workspace);
  g_autoptr(GHashTable) names = pxw_rewrite_table_new();

  for (guint i = references->len; i-- > 0;) {
    const PxwExpr *reference = references->pdata[i];
    const PxwExpr *wire = pxw_workspace_is_selected(workspace, reference->text)
                              ? find_upstream(workspace, reference->text)
                              : NULL;
    if (wire &&
        (!reference->member || (!wire->member && g_strv_contains(sizes, reference->member))))
      g_hash_table_insert(names, g_strdup(reference->text), pxw_reference_spell(wire));
    else
      g_ptr_array_remove_index_fast(references, i);
  }

  PxwSplicer *splicer = pxw_splicer_new(document);
  pxw_splicer_rewrite_references(splicer, references, names);
  g_autoptr(PxwDocument) rejoined = pxw_splicer_finish(splicer);
  delete_from(workspace, rejoined);
}

gboolean pxw_command_rename(PxwWorkspace *workspace, const char *node, const char *new_name,
                            GError **error)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwNodeType *type = pxw_outline_get_type(graph, node);
  gboolean in_group = is_in_group(workspace);

  if (in_group && type && (type->kind == PXW_NODE_INPUT || type->kind == PXW_NODE_OUTPUT)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
                _("'%s' is a port of this group, and calls of the group rely on its name."), node);
    return FALSE;
  }
  PxwDocument *edited = pxw_edit_rename(pxw_graph_get_document(graph), node, new_name, error);
  if (!edited)
    return FALSE;
  if (!in_group && type && g_str_equal(type->name, node) && pxw_document_find_group(edited, node) &&
      !pxw_graph_find_type(graph, new_name))
    pxw_command_advance(&edited, pxw_edit_rename_group(edited, node, new_name));
  pxw_workspace_apply(workspace, edited, NULL);
  pxw_workspace_select_names(workspace, (const char *[]){new_name, NULL});
  return TRUE;
}

void pxw_command_toggle_bypass(PxwWorkspace *workspace)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  gboolean bypass = FALSE;

  for (const char *const *name = pxw_workspace_get_selection(workspace); *name; name++) {
    const PxwNodeType *type = pxw_outline_get_type(graph, *name);
    if (type && !pxw_outline_can_bypass(type))
      continue;
    g_ptr_array_add(names, (gpointer)*name);
    bypass |= !pxw_outline_find(graph, *name)->bypass;
  }
  if (names->len == 0) {
    pxw_workspace_tell(workspace, _("Only a node with an input and an output can be bypassed"));
    return;
  }

  PxwDocument *edited =
      pxw_edit_set_bypass(pxw_graph_get_document(graph), (const char *const *)names->pdata, bypass);
  pxw_workspace_apply(workspace, edited, NULL);
}

static PxwDocument *with_value(PxwGraph *graph, const char *node, const char *param,
                               const char *value)
{
  PxwDocument *document = pxw_graph_get_document(graph);
  if (!node)
    return pxw_edit_set_param(document, param, value);

  const PxwNode *call = pxw_graph_find_node(graph, node);
  if (!call || !call->type || (!call->repeat && pxw_node_type_find_param(call->type, param) < 0))
    return pxw_document_ref(document);
  guint position = pxw_node_find_position(call, param);
  if (value)
    return pxw_edit_set_argument(document, node, param, position, value);
  return pxw_edit_remove_argument(document, node, param, position, pxw_command_name_argument,
                                  graph);
}

static void note_typed_code(PxwWorkspace *workspace, const PxwNode *node, const char *param,
                            const char *value)
{
  if (!node || !pxw_outline_is_code(node, param))
    return;
  const PxwExpr *before = node->params[pxw_node_type_find_param(node->type, param)];
  g_autoptr(PxwExpr) typed = pxw_expr_parse_all(value, NULL);
  if (typed && typed->kind == PXW_EXPR_STRING && (!before || before->kind == PXW_EXPR_STRING))
    pxw_workspace_note_own_code(workspace, before ? before->text : NULL, typed->text);
}

void pxw_command_set_value(PxwWorkspace *workspace, const char *node, const char *param,
                           const char *value, gboolean continuous)
{
  g_autofree char *merge_key = continuous ? g_strjoin(".", param, node, NULL) : NULL;
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  if (node && value)
    note_typed_code(workspace, pxw_graph_find_node(graph, node), param, value);
  pxw_workspace_apply(workspace, with_value(graph, node, param, value), merge_key);
}

gboolean pxw_command_check_sources(PxwWorkspace *workspace)
{
  if (!is_in_group(workspace))
    return TRUE;
  pxw_workspace_tell(workspace,
                     _("A group’s inputs are its arguments. Leave the group to read a file."));
  return FALSE;
}

char *pxw_command_admit_source(PxwWorkspace *workspace, const char *source)
{
  const char *path = pxw_document_get_path(pxw_workspace_get_document(workspace));
  g_autofree char *reference =
      g_path_is_absolute(source) ? pxw_paths_refer(path, source) : g_strdup(source);
  if (pxw_source_classify(reference) != PXW_ORIGIN_FILE)
    pxw_workspace_allow_source(workspace, reference);
  return pxw_quote_string(reference);
}

void pxw_command_set_source(PxwWorkspace *workspace, const char *node, const char *source)
{
  if (!node)
    pxw_workspace_leave(workspace, 0);
  if (!pxw_command_check_sources(workspace))
    return;
  g_autofree char *value = pxw_command_admit_source(workspace, source);
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwNode *input = node ? pxw_graph_find_node(graph, node) : pxw_graph_get_main_input(graph);
  if (input) {
    g_autofree char *name = g_strdup(input->statement->name);
    pxw_command_set_value(workspace, name, "source", value, FALSE);
  } else if (!node) {
    g_autofree char *name = NULL;
    g_autoptr(PxwDocument) added =
        pxw_edit_add_node(pxw_graph_get_document(graph), "input", 0, 0, &name);
    pxw_workspace_apply(workspace, pxw_edit_set_argument(added, name, "source", 0, value), NULL);
  }
}
