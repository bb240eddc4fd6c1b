/* What the catalog's tests share. */
#pragma once

#include "catalog/graph.h"

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!strstr((text), (part)))                                                                   \
      g_test_fail_printf("line %d: expected <%s> in <%s>", __LINE__, (part), (text));              \
  }                                                                                                \
  G_STMT_END

/* The graph "t.weld", in which `statements` start on line 3, after `src = input()`. */
static inline PxwGraph *make_graph(const char *statements)
{
  g_autofree char *text = g_strconcat("pixweld 1\nsrc = input()\n", statements, "\n", NULL);
  g_autoptr(PxwDocument) document = pxw_document_parse(text, "t.weld");
  return pxw_graph_new(document);
}

static inline const PxwParam *get_param(const PxwNodeType *type, const char *name)
{
  int index = pxw_node_type_find_param(type, name);
  g_assert_cmpint(index, >=, 0);
  return &g_array_index(type->params, PxwParam, index);
}
