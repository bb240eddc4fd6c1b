#include "model/value-commands.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/edit.h"
#include "graph/literal.h"
#include "graph/text.h"
#include "model/number-list.h"
#include "model/outline.h"

/* `document` is that of `node`'s graph, or one with the node's arguments in the same places. */
static PxwDocument *set_argument(const PxwDocument *document, const PxwNode *node,
                                 const char *param, const char *value)
{
  const GArray *arguments = node->statement->arguments;
  guint position = G_MAXUINT;
  for (guint i = 0; i < arguments->len; i++)
    if (g_array_index(arguments, PxwArgument, i).value == pxw_node_get_value(node, param))
      position = i;
  return pxw_edit_set_argument(document, node->statement->name, param, position, value);
}

/* The first problem of `edited` that `graph` does not have, or that lies in `value` if given. */
static char *find_new_problem(const PxwGraph *graph, const PxwGraph *edited, const PxwExpr *value)
{
  const GPtrArray *problems = pxw_graph_get_problems(edited);
  for (guint i = 0; i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    if ((value && problem->span.start >= value->span.start &&
         problem->span.start < value->span.end) ||
        !pxw_outline_has_problem(graph, problem->message))
      return g_strdup(problem->message);
  }
  return NULL;
}

static const PxwExpr *find_value(const PxwGraph *graph, const char *node, const char *param)
{
  if (!node) {
    const PxwStatement *statement = pxw_document_find(pxw_graph_get_document(graph), param);
    return statement ? statement->value : NULL;
  }
  const PxwNode *call = pxw_graph_find_node(graph, node);
  return call && call->type ? pxw_node_get_value(call, param) : NULL;
}

char *pxw_value_find_fault(const PxwGraph *graph, const char *node, const char *param,
                           const char *text)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwExpr) value = pxw_expr_parse_all(text, &error);
  if (!value)
    return g_strdup(error->message);
  const PxwExpr *present = find_value(graph, node, param);
  g_autofree char *written = present ? pxw_outline_get_text(graph, present) : NULL;
  if (g_strcmp0(text, written) == 0)
    return find_new_problem(graph, graph, present);

  g_autofree char *bare = g_strndup(text + value->span.start, value->span.end - value->span.start);
  const PxwDocument *document = pxw_graph_get_document(graph);
  g_autoptr(PxwDocument) trial =
      node ? set_argument(document, pxw_graph_find_node(graph, node), param, bare)
           : pxw_edit_set_param(document, param, bare);
  g_autoptr(PxwGraph) edited = pxw_graph_new(trial);
  return find_new_problem(graph, edited, find_value(edited, node, param));
}

gboolean pxw_value_is_literal(const PxwExpr *value)
{
  for (guint i = 0; i < value->n_operands; i++)
    if (!pxw_value_is_literal(value->operands[i]))
      return FALSE;
  return value->kind != PXW_EXPR_NAME && value->kind != PXW_EXPR_CALL;
}

static char *name_param(const PxwDocument *document, const char *node, const char *param)
{
  static const char *const reserved[] = {"time",  "frame",  "pi",     "param", "let",
                                         "group", "return", "bypass", "range", NULL};
  char *name = g_strdup(param);
  for (int n = 1; g_strv_contains(reserved, name) || pxw_document_find(document, name); n++) {
    g_free(name);
    name =
        n == 1 ? g_strdup_printf("%s_%s", node, param) : g_strdup_printf("%s_%s%d", node, param, n);
  }
  return name;
}

static char *write_param(const char *name, const char *value, const PxwParam *param)
{
  GString *line = g_string_new(NULL);
  g_string_printf(line, "param %s = %s", name, value);
  if ((param->type == PXW_PARAM_FLOAT || param->type == PXW_PARAM_INT) && isfinite(param->low) &&
      isfinite(param->high)) {
    g_autofree char *low = pxw_format_number(param->low);
    g_autofree char *high = pxw_format_number(param->high);
    g_string_append_printf(line, " range(%s, %s)", low, high);
  }
  if (param->help && *param->help) {
    g_autofree char *help =
        pxw_quote_string(param->english_help ? param->english_help : param->help);
    g_string_append_printf(line, " %s", help);
  }
  return g_string_free(line, FALSE);
}

/* The line after the last `param` that comes before `node`, else that after "pixweld 1". */
static guint find_place_for_param(const PxwDocument *document, const PxwStatement *node)
{
  const char *text = pxw_document_get_text(document);
  guint at = (guint)(pxw_text_skip_byte_order_mark(text) - text);
  while (text[at] && !g_str_has_prefix(pxw_skip_blanks(text + at), "pixweld"))
    at = pxw_next_line(text, at);
  const GPtrArray *statements = pxw_document_get_statements(document);
  for (guint i = 0; i < statements->len && statements->pdata[i] != node; i++)
    if (((PxwStatement *)statements->pdata[i])->kind == PXW_STATEMENT_PARAM)
      at = ((PxwStatement *)statements->pdata[i])->span.end;
  return MIN(pxw_next_line(text, at), pxw_line_start(text, node->span.start));
}

void pxw_command_expose(PxwWorkspace *workspace, const char *node, const PxwParam *param)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwDocument *document = pxw_graph_get_document(graph);
  const PxwNode *call = pxw_graph_find_node(graph, node);
  const PxwExpr *written = pxw_node_get_value(call, param->name);
  g_autofree char *value =
      written ? pxw_outline_get_text(graph, written) : g_strdup(param->fallback_text);
  g_autofree char *name = name_param(document, node, param->name);
  g_autofree char *line = write_param(name, value, param);

  g_autoptr(GString) text = g_string_new(pxw_document_get_text(document));
  guint place = find_place_for_param(document, call->statement);
  g_string_insert(text, place, pxw_text_find_newline(pxw_document_get_text(document)));
  g_string_insert(text, place, line);
  g_autoptr(PxwDocument) declared = pxw_document_parse(text->str, pxw_document_get_path(document));
  g_autoptr(PxwDocument) wired = set_argument(declared, call, param->name, name);

  g_autoptr(PxwGraph) edited = pxw_graph_new(wired);
  g_autofree char *fault = find_new_problem(graph, edited, NULL);
  if (!fault) {
    pxw_workspace_apply(workspace, g_steal_pointer(&wired), NULL);
    return;
  }
  g_autofree char *message =
      g_strdup_printf(_("“%s” cannot be a graph parameter. %s"), param->name, fault);
  pxw_workspace_tell(workspace, message);
}

const PxwParam *pxw_value_find_use(const PxwGraph *graph, const char *name,
                                   const PxwNodeType **type)
{
  const GPtrArray *nodes = pxw_graph_get_scope(graph)->ordered;
  const PxwParam *found = NULL;
  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    for (guint k = 0; node->type && k < node->type->params->len; k++) {
      const PxwExpr *value = node->params[k];
      const PxwParam *param = &g_array_index(node->type->params, PxwParam, k);
      if (!value || value->kind != PXW_EXPR_NAME || value->member ||
          !g_str_equal(value->text, name))
        continue;
      if (found && found->type != param->type)
        return NULL;
      found = param;
      *type = node->type;
    }
  }
  return found;
}

void pxw_command_set_kernel(PxwWorkspace *workspace, const char *node, const GArray *weights,
                            int width)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwNode *call = pxw_graph_find_node(graph, node);
  g_autofree char *list = pxw_number_list_format(weights);
  g_autofree char *number = pxw_format_number(width);
  g_autoptr(PxwDocument) half = set_argument(pxw_graph_get_document(graph), call, "kernel", list);
  pxw_workspace_apply(workspace, set_argument(half, call, "width", number), NULL);
}

static const char *name_no_argument(const char *node, guint position, gpointer data)
{
  return NULL;
}

void pxw_command_set_repeated(PxwWorkspace *workspace, const char *node, const char *type)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const PxwNode *call = pxw_graph_find_node(graph, node);
  const PxwNodeType *next = pxw_graph_find_type(graph, type);
  g_autofree char *quoted = pxw_quote_string(type);
  PxwDocument *document = set_argument(pxw_graph_get_document(graph), call, "node", quoted);

  for (guint i = 0; i < call->statement->arguments->len; i++) {
    const char *name = g_array_index(call->statement->arguments, PxwArgument, i).name;
    if (!name || pxw_node_type_find_param(call->repeat, name) >= 0 ||
        pxw_node_type_find_input(call->repeat, name) >= 0 ||
        pxw_node_type_find_param(next, name) >= 0 || pxw_node_type_find_input(next, name) >= 0)
      continue;
    g_autoptr(PxwDocument) before = document;
    document = pxw_edit_remove_argument(before, node, name, G_MAXUINT, name_no_argument, NULL);
  }
  pxw_workspace_apply(workspace, document, NULL);
}
