#include "catalog/graph.h"

#include "catalog/catalog.h"
#include "catalog/group.h"
#include "catalog/order.h"
#include "catalog/table-files.h"

#include <glib/gi18n-lib.h>

struct PxwGraph {
  PxwDocument *document;
  GPtrArray *problems;
  GPtrArray *groups; /* of PxwNodeType, in file order */
  GHashTable *groups_by_name;
  PxwScope scope;
  PxwNames names;
  PxwOwnNodes *own;
  PxwTableFiles *files;
  const PxwNode *main_input;
};

static void declare_groups(PxwGraph *graph)
{
  const GPtrArray *statements = pxw_document_get_statements(graph->document);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind != PXW_STATEMENT_GROUP)
      continue;
    PxwNodeType *type = pxw_group_new(graph->document, statement);
    g_ptr_array_add(graph->groups, type);
    g_hash_table_insert(graph->groups_by_name, type->name, type);
  }
}

static void check_groups(PxwGraph *graph, PxwChecker *checker)
{
  g_autoptr(GPtrArray) statements = g_ptr_array_new();
  for (guint i = 0; i < graph->groups->len; i++) {
    PxwNodeType *type = graph->groups->pdata[i];
    pxw_group_read_signature(type, &graph->names, checker);
    g_ptr_array_add(statements, (gpointer)type->group);
  }

  guint n_sound;
  g_autoptr(GPtrArray) ordered = pxw_order_groups(statements, &n_sound, &checker->reporter);
  for (guint i = 0; i < ordered->len; i++) {
    const PxwStatement *statement = ordered->pdata[i];
    PxwNodeType *type = g_hash_table_lookup(graph->groups_by_name, statement->name);
    type->body->broken |= i >= n_sound;
    ordered->pdata[i] = type;
  }
  for (guint i = 0; i < ordered->len; i++)
    pxw_group_check_body(ordered->pdata[i], checker);
}

static gboolean is_marked_main(const PxwGraph *graph, const PxwNode *input)
{
  const PxwExpr *literal = pxw_graph_get_literal(graph, input, "main");
  return literal && literal->number != 0;
}

/* A second one breaks no node: the first of them serves meanwhile. */
static void find_main_input(PxwGraph *graph, PxwReporter *reporter)
{
  g_autoptr(GPtrArray) inputs = pxw_graph_list_nodes(graph, PXW_NODE_INPUT);
  for (guint i = 0; i < inputs->len; i++) {
    const PxwNode *input = inputs->pdata[i];
    if (!is_marked_main(graph, input))
      continue;
    if (!graph->main_input) {
      graph->main_input = input;
      continue;
    }
    reporter->statement = input->statement->name;
    pxw_report(reporter, input->params[pxw_node_type_find_param(input->type, "main")]->span,
               _("'%s' is already the main input. Keep main=true on one input only."),
               graph->main_input->statement->name);
  }
  if (!graph->main_input && inputs->len > 0)
    graph->main_input = inputs->pdata[0];
}

/* The parser's problems come first, and take the place of ours at the same spot. */
static void merge_problems(PxwGraph *graph, const GPtrArray *found)
{
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  const GPtrArray *syntax = pxw_document_get_problems(graph->document);
  for (guint i = 0; i < syntax->len + found->len; i++) {
    const PxwProblem *problem = i < syntax->len ? syntax->pdata[i] : found->pdata[i - syntax->len];
    if (i < syntax->len)
      g_hash_table_add(places, GUINT_TO_POINTER(problem->span.start));
    else if (g_hash_table_contains(places, GUINT_TO_POINTER(problem->span.start)))
      continue;
    PxwProblem *copy =
        pxw_problems_add(graph->problems, problem->span, problem->statement, problem->message);
    copy->in_other_file = problem->in_other_file;
    copy->placed = problem->placed;
  }
}

static GHashTable *list_unreadable(const PxwDocument *document)
{
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  const GPtrArray *problems = pxw_document_get_problems(document);
  for (guint i = 0; i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    if (problem->statement)
      g_hash_table_add(names, problem->statement);
  }
  return names;
}

static void check(PxwGraph *graph)
{
  g_autoptr(GPtrArray) found = pxw_problems_new();
  g_autoptr(GHashTable) unreadable = list_unreadable(graph->document);
  const PxwOwnView own = {graph->own, graph->document, .sees_beside = TRUE};
  PxwChecker checker = {.reporter = {.problems = found, .files = graph->files},
                        .groups = graph->groups_by_name,
                        .unreadable = unreadable,
                        .own = &own};

  declare_groups(graph);
  pxw_scope_declare(&graph->scope, &graph->names, pxw_document_get_statements(graph->document),
                    &checker);
  pxw_scope_check_params(&graph->scope, &graph->names, &checker);
  check_groups(graph, &checker);
  pxw_scope_check_nodes(&graph->scope, &graph->names, &checker);
  find_main_input(graph, &checker.reporter);

  merge_problems(graph, found);
  pxw_problems_sort(graph->problems);
}

PxwGraph *pxw_graph_new(PxwDocument *document)
{
  PxwGraph *graph = g_atomic_rc_box_new0(PxwGraph);
  graph->document = pxw_document_ref(document);
  graph->problems = pxw_problems_new();
  graph->groups = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_node_type_free);
  graph->groups_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  graph->scope.document = document;
  graph->files = pxw_table_files_new(document);
  graph->own = pxw_own_nodes_new(document);
  check(graph);
  return graph;
}

PxwGraph *pxw_graph_ref(PxwGraph *graph)
{
  return g_atomic_rc_box_acquire(graph);
}

static void graph_clear(gpointer data)
{
  PxwGraph *graph = data;
  pxw_table_files_free(graph->files);
  pxw_names_clear(&graph->names);
  pxw_scope_clear(&graph->scope);
  g_hash_table_unref(graph->groups_by_name);
  g_ptr_array_unref(graph->groups);
  pxw_own_nodes_free(graph->own);
  g_ptr_array_unref(graph->problems);
  pxw_document_unref(graph->document);
}

void pxw_graph_unref(PxwGraph *graph)
{
  g_atomic_rc_box_release_full(graph, graph_clear);
}

PxwDocument *pxw_graph_get_document(const PxwGraph *graph)
{
  return graph->document;
}

const GPtrArray *pxw_graph_get_problems(const PxwGraph *graph)
{
  return graph->problems;
}

gboolean pxw_graph_check(const PxwGraph *graph, GError **error)
{
  return pxw_problems_check(graph->problems, graph->document, error);
}

const GPtrArray *pxw_graph_get_table_paths(const PxwGraph *graph)
{
  return graph->files->literals;
}

GBytes *pxw_graph_get_table(const PxwGraph *graph, const char *path)
{
  GBytes *borrowed = g_hash_table_lookup(graph->files->borrowed, path);
  return borrowed ? borrowed : g_hash_table_lookup(graph->files->floats, path);
}

const PxwScope *pxw_graph_get_scope(const PxwGraph *graph)
{
  return &graph->scope;
}

const PxwScope *pxw_graph_get_group_scope(const PxwGraph *graph, const PxwNodeType *group)
{
  g_return_val_if_fail(group->kind == PXW_NODE_GROUP, NULL);
  return &group->body->scope;
}

const PxwNodeType *pxw_graph_find_type(const PxwGraph *graph, const char *name)
{
  const PxwNodeType *type = g_hash_table_lookup(graph->groups_by_name, name);
  if (!type)
    type = pxw_own_nodes_find(graph->own, name);
  return type ? type : pxw_catalog_find(name);
}

GPtrArray *pxw_graph_list_types(const PxwGraph *graph)
{
  GPtrArray *types = g_ptr_array_new();
  g_ptr_array_extend(types, graph->groups, NULL, NULL);
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  pxw_own_nodes_list(graph->own, others);
  g_ptr_array_extend_and_steal(others, pxw_catalog_list());
  for (guint i = 0; i < others->len; i++) {
    PxwNodeType *type = others->pdata[i];
    if (pxw_graph_find_type(graph, type->name) == type)
      g_ptr_array_add(types, type);
  }
  return types;
}

const GArray *pxw_graph_get_own_uses(const PxwGraph *graph)
{
  return pxw_own_nodes_get_uses(graph->own);
}

const char *const *pxw_graph_get_node_folders(const PxwGraph *graph)
{
  return pxw_own_nodes_get_folders(graph->own);
}

GStrv pxw_graph_list_node_file_faults(const PxwGraph *graph)
{
  return pxw_own_nodes_list_faults(graph->own);
}

const PxwNode *pxw_graph_find_node(const PxwGraph *graph, const char *name)
{
  const PxwSymbol *symbol = pxw_names_find(&graph->names, name);
  const PxwNode *node = symbol ? symbol->node : NULL;
  return node && node->statement->kind == PXW_STATEMENT_NODE ? node : NULL;
}

GPtrArray *pxw_graph_list_nodes(const PxwGraph *graph, PxwNodeKind kind)
{
  GPtrArray *nodes = g_ptr_array_new();
  const GPtrArray *statements = pxw_document_get_statements(graph->document);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    const PxwNode *node = statement->name ? pxw_graph_find_node(graph, statement->name) : NULL;
    if (node && node->statement == statement && node->type && node->type->kind == kind)
      g_ptr_array_add(nodes, (gpointer)node);
  }
  return nodes;
}

const PxwNode *pxw_graph_get_main_input(const PxwGraph *graph)
{
  return graph->main_input;
}

static gboolean is_literal(const PxwExpr *expr)
{
  for (guint i = 0; expr->kind == PXW_EXPR_LIST && i < expr->n_operands; i++)
    if (expr->operands[i]->kind != PXW_EXPR_NUMBER)
      return FALSE;
  return expr->kind != PXW_EXPR_NAME && expr->kind != PXW_EXPR_CALL;
}

const PxwExpr *pxw_graph_get_literal(const PxwGraph *graph, const PxwNode *node, const char *param)
{
  int index = node->type ? pxw_node_type_find_param(node->type, param) : -1;
  if (index < 0)
    return NULL;
  const PxwExpr *expr = node->params[index];
  if (!expr) {
    expr = g_array_index(node->type->params, PxwParam, index).fallback;
  } else if (expr->kind == PXW_EXPR_NAME && !expr->member) {
    const PxwSymbol *symbol = pxw_names_find(&graph->names, expr->text);
    expr = symbol ? symbol->value.literal : NULL;
  }
  return expr && is_literal(expr) ? expr : NULL;
}
