#include "graph/repeat.h"

static const PxwArgument *argument_at(const PxwStatement *statement, guint index)
{
  return index < statement->arguments->len
             ? &g_array_index(statement->arguments, PxwArgument, index)
             : NULL;
}

static const PxwArgument *find_named(const PxwStatement *statement, const char *name)
{
  for (guint i = 0; i < statement->arguments->len; i++)
    if (g_strcmp0(argument_at(statement, i)->name, name) == 0)
      return argument_at(statement, i);
  return NULL;
}

/* The positional argument `offset` places after the first string. */
static const PxwArgument *find_after_string(const PxwStatement *statement, guint offset)
{
  for (guint i = 0; i < statement->arguments->len && !argument_at(statement, i)->name; i++) {
    if (argument_at(statement, i)->value->kind == PXW_EXPR_STRING) {
      const PxwArgument *found = argument_at(statement, i + offset);
      return found && !found->name ? found : NULL;
    }
  }
  return NULL;
}

const PxwArgument *pxw_repeat_find_node(const PxwStatement *statement)
{
  const PxwArgument *named = find_named(statement, "node");
  return named ? named : find_after_string(statement, 0);
}

const PxwArgument *pxw_repeat_find_times(const PxwStatement *statement)
{
  const PxwArgument *named = find_named(statement, "times");
  return named || find_named(statement, "node") ? named : find_after_string(statement, 1);
}

const PxwExpr *pxw_repeat_find_callee(const PxwStatement *statement)
{
  const PxwArgument *node =
      g_strcmp0(statement->type, "repeat") == 0 ? pxw_repeat_find_node(statement) : NULL;
  gboolean plain = node && (node->value->kind == PXW_EXPR_STRING ||
                            (node->value->kind == PXW_EXPR_NAME && !node->value->member));
  return plain ? node->value : NULL;
}
