#include "player/needs.h"

static void collect_names(const PxwExpr *expr, GHashTable *names)
{
  if (!expr)
    return;
  if (expr->kind == PXW_EXPR_NAME)
    g_hash_table_add(names, expr->text);
  for (guint i = 0; i < expr->n_operands; i++)
    collect_names(expr->operands[i], names);
}

void pxw_add_needed_names(const PxwGraph *graph, GHashTable *names)
{
  const GPtrArray *ordered = pxw_graph_get_scope(graph)->ordered;
  for (guint i = ordered->len; i-- > 0;) {
    const PxwStatement *statement = ((const PxwNode *)ordered->pdata[i])->statement;
    if (!g_hash_table_contains(names, statement->name))
      continue;
    collect_names(statement->value, names);
    for (guint k = 0; k < statement->arguments->len; k++)
      collect_names(g_array_index(statement->arguments, PxwArgument, k).value, names);
  }
}
