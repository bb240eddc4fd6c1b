/* What a graph's nodes depend on. */
#include "catalog/graph.h"

#include "graph/names.h"

static void collect_needs(const PxwGraph *graph, const char *name, GPtrArray *references)
{
  const PxwStatement *statement = pxw_document_find(pxw_graph_get_document(graph), name);
  const PxwNode *node = pxw_graph_find_node(graph, name);

  if (node && node->statement->bypass && !node->broken)
    pxw_value_collect_references(node->inputs[0], references);
  else if (statement)
    pxw_statement_collect_references(statement, references);
}

void pxw_graph_add_needed_names(const PxwGraph *graph, GHashTable *names)
{
  g_autoptr(GPtrArray) references = g_ptr_array_new();
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init(&iter, names); g_hash_table_iter_next(&iter, &name, NULL);)
    collect_needs(graph, name, references);
  for (guint i = 0; i < references->len; i++) {
    const PxwExpr *reference = references->pdata[i];
    if (g_hash_table_add(names, reference->text))
      collect_needs(graph, reference->text, references);
  }
}
