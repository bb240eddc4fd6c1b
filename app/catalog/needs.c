/* What a graph's nodes depend on. */
#include "catalog/graph.h"

static void add_names(const PxwExpr *expr, GHashTable *names)
{
  if (!expr)
    return;
  if (expr->kind == PXW_EXPR_NAME)
    g_hash_table_add(names, expr->text);
  for (guint i = 0; i < expr->n_operands; i++)
    add_names(expr->operands[i], names);
}

static void add_arguments(const PxwNode *node, GHashTable *names)
{
  const PxwStatement *statement = node->statement;
  if (statement->bypass && !node->broken) {
    add_names(node->inputs[0], names);
    return;
  }
  add_names(statement->value, names);
  for (guint i = 0; i < statement->arguments->len; i++)
    add_names(g_array_index(statement->arguments, PxwArgument, i).value, names);
}

void pxw_graph_add_needed_names(const PxwGraph *graph, GHashTable *names)
{
  /* One walk back finds them all, unless a loop leads to a later statement. */
  const GPtrArray *ordered = pxw_graph_get_scope(graph)->ordered;
  for (gboolean again = TRUE; again;) {
    again = FALSE;
    for (guint i = ordered->len; i-- > 0;) {
      const PxwNode *node = ordered->pdata[i];
      guint known = g_hash_table_size(names);
      if (g_hash_table_contains(names, node->statement->name))
        add_arguments(node, names);
      again |= node->feedback && g_hash_table_size(names) > known;
    }
  }
}
