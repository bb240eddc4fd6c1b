#include "catalog/binding.h"

#include "catalog/group.h"
#include "catalog/node-type-private.h"
#include "catalog/param-check.h"
#include "graph/repeat.h"

#include <glib/gi18n-lib.h>

static void report_decimal_comma(const GArray *arguments, PxwReporter *reporter)
{
  for (guint i = 1; i < arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(arguments, PxwArgument, i);
    if (pxw_report_decimal_comma(reporter, argument[-1].value, argument->value))
      return;
  }
}

/* A slot is a place in the signature: the inputs, then the parameters. */
static int find_slot(const PxwNode *node, const PxwArgument *argument, guint position,
                     PxwReporter *reporter)
{
  const PxwNodeType *type = node->type;
  if (!argument->name && position < type->inputs->len + type->params->len)
    return (int)position;
  if (argument->name) {
    int input = pxw_node_type_find_input(type, argument->name);
    int param = pxw_node_type_find_param(type, argument->name);
    if (input >= 0 || param >= 0)
      return input >= 0 ? input : (int)type->inputs->len + param;
  }

  g_autoptr(GPtrArray) names = pxw_node_type_list_arguments(type);
  if (argument->name) {
    pxw_report(reporter, argument->span, _("'%s' has no argument '%s'."), type->name,
               argument->name);
    pxw_report_candidates(reporter, argument->name, names);
  } else if (position == names->len) {
    g_ptr_array_add(names, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);
    pxw_report(reporter, argument->span, _("Too many arguments for %s(%s)."), type->name, list);
    report_decimal_comma(node->statement->arguments, reporter);
  }
  return -1;
}

static void bind_input(PxwNode *node, guint index, const PxwExpr *expr, const PxwNames *names,
                       PxwReporter *reporter)
{
  const char *name = g_array_index(node->type->inputs, PxwInput, index).name;
  PxwValue value = pxw_type_expr(names, expr, reporter);
  if (value.kind != PXW_VALUE_IMAGE && value.kind != PXW_VALUE_UNKNOWN)
    pxw_report(reporter, expr->span, _("'%s' takes an image, not %s. Give it the name of a node."),
               name, pxw_value_kind_describe(value.kind));
  else if (expr->kind == PXW_EXPR_NAME)
    node->inputs[index] = expr;
}

/* Sources and targets are opened before the first frame, so nothing about them can be computed. */
static void check_fixed(const PxwParam *param, const PxwExpr *expr, PxwValue value,
                        PxwReporter *reporter)
{
  if (value.kind == PXW_VALUE_UNKNOWN)
    return;
  if (!value.literal)
    pxw_report(reporter, expr->span,
               _("'%s' of an input or output cannot be computed. Write the value out, or use a "
                 "param that holds it."),
               param->name);
  else if (value.literal != expr)
    pxw_check_range(param, value.literal, reporter);
}

/* Checks a group's argument against the parameters that the group passes it on to. */
static void check_uses(const GPtrArray *uses, const char *name, const PxwExpr *expr, PxwValue value,
                       PxwReporter *reporter)
{
  guint before = reporter->problems->len;
  for (guint i = 0; i < uses->len && reporter->problems->len == before; i++)
    pxw_check_param(uses->pdata[i], name, expr, value, reporter);
}

static gboolean is_unquoted_choice(const PxwParam *param, const PxwExpr *expr,
                                   const PxwNames *names)
{
  return param->choices && expr->kind == PXW_EXPR_NAME &&
         g_strv_contains((const char *const *)param->choices, expr->text) &&
         !pxw_names_find(names, expr->text) && !pxw_names_find(names->outer, expr->text);
}

static void bind_param(PxwNode *node, guint index, const PxwExpr *expr, const PxwNames *names,
                       PxwReporter *reporter)
{
  const PxwNodeType *type = node->type;
  const PxwParam *param = &g_array_index(type->params, PxwParam, index);
  node->params[index] = expr;
  if (is_unquoted_choice(param, expr, names)) {
    pxw_report(reporter, expr->span, _("A choice needs quotes: write %s=\"%s\"."), param->name,
               expr->text);
    return;
  }

  guint before = reporter->problems->len;
  PxwValue value = pxw_type_expr(names, expr, reporter);
  pxw_check_param(param, param->name, expr, value, reporter);
  if (reporter->problems->len > before)
    return;

  pxw_check_range(param, expr, reporter);
  if (type->kind == PXW_NODE_INPUT || type->kind == PXW_NODE_OUTPUT)
    check_fixed(param, expr, value, reporter);
  else if (type->body)
    check_uses(type->body->uses->pdata[index], param->name, expr, value, reporter);
}

static void check_missing(const PxwNode *node, const gboolean *given, PxwReporter *reporter)
{
  for (guint i = 0; i < node->type->inputs->len; i++) {
    const PxwInput *input = &g_array_index(node->type->inputs, PxwInput, i);
    if (!given[i] && !input->optional)
      pxw_report(reporter, node->statement->type_span,
                 _("'%s' is missing its input '%s'. Connect a node to it."), node->statement->name,
                 input->name);
  }
}

static void check_bypass(const PxwNode *node, PxwReporter *reporter)
{
  const PxwNodeType *type = node->type;
  if (type->inputs->len == 0)
    pxw_report(reporter, node->statement->type_span,
               _("'%s' has no input to pass on. Remove 'bypass'."), node->statement->name);
  else if (type->outputs->len > 0 && g_array_index(type->outputs, PxwOutput, 0).number)
    pxw_report(reporter, node->statement->type_span,
               _("'%s' gives a number, so it cannot pass its image on. Remove 'bypass'."),
               node->statement->name);
}

/* Takes an argument that belongs to `repeat` itself. */
static gboolean bind_repeat(PxwNode *node, const PxwArgument *argument, const PxwNames *names,
                            PxwReporter *reporter)
{
  if (argument != pxw_repeat_find_times(node->statement))
    return argument == pxw_repeat_find_node(node->statement);
  const PxwParam *times = &g_array_index(node->repeat->params, PxwParam,
                                         pxw_node_type_find_param(node->repeat, "times"));
  node->times = argument->value;
  pxw_check_param(times, times->name, node->times, pxw_type_expr(names, node->times, reporter),
                  reporter);
  pxw_check_range(times, node->times, reporter);
  return TRUE;
}

static void check_loops(const PxwNode *node, PxwReporter *reporter)
{
  const PxwNodeType *type = node->type;
  const PxwStatement *statement = node->statement;
  if (node->feedback && !node->inputs[1])
    pxw_report(reporter, statement->type_span,
               _("'%s' closes a loop, so it needs 'initial' for the first frame and the size."),
               statement->name);
  if (node->repeat && (type->inputs->len == 0 || type->outputs->len == 0 ||
                       g_array_index(type->outputs, PxwOutput, 0).number))
    pxw_report(reporter, statement->type_span,
               _("'%s' cannot be repeated: it must take a picture and give one."), type->name);
}

void pxw_bind_node(PxwNode *node, const PxwNames *names, PxwReporter *reporter)
{
  const PxwNodeType *type = node->type;
  guint n_inputs = type->inputs->len, position = 0;
  g_autofree gboolean *given = g_new0(gboolean, n_inputs + type->params->len + 1);
  gboolean all_placed = TRUE;
  node->inputs = g_new0(const PxwExpr *, n_inputs + 1);
  node->params = g_new0(const PxwExpr *, type->params->len + 1);

  for (guint i = 0; i < node->statement->arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(node->statement->arguments, PxwArgument, i);
    if (node->repeat && bind_repeat(node, argument, names, reporter))
      continue;
    gboolean state = node->repeat && g_strcmp0(argument->name, "state") == 0 && n_inputs > 0;
    int slot = state ? 0 : find_slot(node, argument, position, reporter);
    position += argument->name == NULL;
    if (slot < 0) {
      all_placed = FALSE;
      continue;
    }
    if (given[slot]) {
      g_autoptr(GPtrArray) slots = pxw_node_type_list_arguments(type);
      pxw_report(reporter, argument->span, _("'%s' is given twice. Remove one."),
                 (const char *)slots->pdata[slot]);
    } else if ((guint)slot < n_inputs) {
      bind_input(node, (guint)slot, argument->value, names, reporter);
    } else {
      bind_param(node, (guint)slot - n_inputs, argument->value, names, reporter);
    }
    given[slot] = TRUE;
  }

  /* A misspelled input is not also a missing one. */
  if (all_placed)
    check_missing(node, given, reporter);
  check_loops(node, reporter);
  if (node->statement->bypass)
    check_bypass(node, reporter);
}
