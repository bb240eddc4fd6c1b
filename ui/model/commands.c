#include "model/commands.h"

#include <glib/gi18n.h>

#include "graph/edit.h"
#include "graph/literal.h"
#include "media/source.h"
#include "model/paths.h"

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
  g_autoptr(GArray) params = pxw_outline_list_params(node);
  for (guint i = 0; i < params->len; i++)
    if (pxw_outline_get_value(node, g_array_index(params, PxwParam, i).name) == value)
      return g_array_index(params, PxwParam, i).name;
  return NULL;
}

/* Where `param` stands if it is given without its name; G_MAXUINT if nowhere. */
static guint find_position(const PxwNode *node, const char *param)
{
  if (!node->repeat)
    return node->type->inputs->len + pxw_node_type_find_param(node->type, param);
  for (guint i = 0; i < node->statement->arguments->len; i++)
    if (argument_value(node, i) == pxw_outline_get_value(node, param))
      return i;
  return G_MAXUINT;
}

static const char *argument_name(const char *node, guint position, gpointer graph)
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

/* Replaces `*document` by the result of an edit to it. */
static void advance(PxwDocument **document, PxwDocument *edited)
{
  pxw_document_unref(*document);
  *document = edited;
}

void pxw_command_add_node(PxwWorkspace *workspace, const char *type, double x, double y)
{
  g_autofree char *name = NULL;
  PxwDocument *document = pxw_workspace_get_document(workspace);
  pxw_workspace_apply(workspace, pxw_edit_add_node(document, type, x, y, &name), NULL);
  pxw_workspace_select(workspace, name);
}

void pxw_command_delete_selection(PxwWorkspace *workspace)
{
  PxwDocument *edited = pxw_edit_remove_nodes(pxw_workspace_get_document(workspace),
                                              pxw_workspace_get_selection(workspace), argument_name,
                                              pxw_workspace_get_graph(workspace));
  pxw_workspace_apply(workspace, edited, NULL);
}

void pxw_command_toggle_bypass(PxwWorkspace *workspace)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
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

  PxwDocument *document = pxw_document_ref(pxw_graph_get_document(graph));
  for (guint i = 0; i < names->len; i++)
    advance(&document, pxw_edit_set_bypass(document, names->pdata[i], bypass));
  pxw_workspace_apply(workspace, document, NULL);
}

void pxw_command_rewire(PxwWorkspace *workspace, const PxwPort *a, const PxwPort *b,
                        const PxwPort *unplugged)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  g_autofree char *refusal = b ? pxw_outline_refuse_wire(graph, a, b) : NULL;
  if (refusal) {
    pxw_workspace_tell(workspace, refusal);
    return;
  }

  PxwDocument *document = pxw_document_ref(pxw_graph_get_document(graph));
  if (unplugged)
    advance(&document, pxw_edit_remove_argument(document, unplugged->node, unplugged->name,
                                                unplugged->position, argument_name, graph));
  if (b) {
    const PxwPort *from = a->output ? a : b, *to = a->output ? b : a;
    g_autofree char *wire = from->position == 0 && !from->number
                                ? g_strdup(from->node)
                                : g_strconcat(from->node, ".", from->name, NULL);
    advance(&document, pxw_edit_set_argument(document, to->node, to->name, to->position, wire));
  }
  pxw_workspace_apply(workspace, document, NULL);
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
  guint position = find_position(call, param);
  if (value)
    return pxw_edit_set_argument(document, node, param, position, value);
  return pxw_edit_remove_argument(document, node, param, position, argument_name, graph);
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

void pxw_command_set_source(PxwWorkspace *workspace, const char *node, const char *source)
{
  PxwDocument *document = pxw_workspace_get_document(workspace);
  g_autofree char *reference = g_path_is_absolute(source)
                                   ? pxw_paths_refer(pxw_document_get_path(document), source)
                                   : g_strdup(source);
  g_autofree char *value = pxw_quote_string(reference);
  if (pxw_source_classify(reference) != PXW_ORIGIN_FILE)
    pxw_workspace_allow_source(workspace, reference);

  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwNode *input = node ? pxw_graph_find_node(graph, node) : pxw_graph_get_main_input(graph);
  if (input) {
    g_autofree char *name = g_strdup(input->statement->name);
    pxw_command_set_value(workspace, name, "source", value, FALSE);
  } else if (!node) {
    g_autofree char *name = NULL;
    g_autoptr(PxwDocument) added = pxw_edit_add_node(document, "input", 0, 0, &name);
    pxw_workspace_apply(workspace, pxw_edit_set_argument(added, name, "source", 0, value), NULL);
  }
}
