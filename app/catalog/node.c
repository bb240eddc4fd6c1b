/* The parameters of one node statement. */
#include "catalog/graph.h"

static gboolean belongs_to_repeat(const PxwNode *node, const char *param)
{
  return node->repeat && pxw_node_type_find_param(node->repeat, param) >= 0;
}

GArray *pxw_node_list_params(const PxwNode *node)
{
  GArray *params = g_array_new(FALSE, FALSE, sizeof(PxwParam));
  if (node->repeat)
    g_array_append_vals(params, node->repeat->params->data, node->repeat->params->len);
  for (guint i = 0; i < node->type->params->len; i++) {
    const PxwParam *param = &g_array_index(node->type->params, PxwParam, i);
    if (!belongs_to_repeat(node, param->name))
      g_array_append_vals(params, param, 1);
  }
  return params;
}

const PxwExpr *pxw_node_get_value(const PxwNode *node, const char *param)
{
  if (belongs_to_repeat(node, param))
    return g_str_equal(param, "node") ? node->callee : node->times;
  int index = pxw_node_type_find_param(node->type, param);
  return index < 0 ? NULL : node->params[index];
}

guint pxw_node_find_position(const PxwNode *node, const char *param)
{
  if (!node->repeat)
    return node->type->inputs->len + pxw_node_type_find_param(node->type, param);

  const PxwExpr *value = pxw_node_get_value(node, param);
  for (guint i = 0; i < node->statement->arguments->len; i++)
    if (g_array_index(node->statement->arguments, PxwArgument, i).value == value)
      return i;
  return G_MAXUINT;
}
