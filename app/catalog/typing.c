#include "catalog/typing.h"

#include "catalog/catalog.h"
#include "catalog/group.h"
#include "graph/function.h"
#include "graph/names.h"

#include <glib/gi18n-lib.h>

static const PxwValue unknown = {PXW_VALUE_UNKNOWN}, number = {PXW_VALUE_NUMBER},
                      boolean = {PXW_VALUE_BOOLEAN}, image = {PXW_VALUE_IMAGE};

static const char *const dimensions[] = {"width", "height", NULL};
static const char *const boolean_operators[] = {
    "<", "<=", ">", ">=", "==", "!=", "&&", "||", "!", NULL};

void pxw_names_clear(PxwNames *names)
{
  g_clear_pointer(&names->symbols, g_hash_table_unref);
}

PxwSymbol *pxw_names_find(const PxwNames *names, const char *name)
{
  return names && names->symbols ? g_hash_table_lookup(names->symbols, name) : NULL;
}

PxwSymbol *pxw_names_add(PxwNames *names, const char *name, PxwSpan span, PxwValue value,
                         PxwReporter *reporter)
{
  if (pxw_names_find(names, name)) {
    pxw_report(reporter, span, _("The name '%s' is already in use. Choose another."), name);
    return NULL;
  }
  if (!names->symbols)
    names->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  PxwSymbol *symbol = g_new0(PxwSymbol, 1);
  symbol->value = value;
  g_hash_table_insert(names->symbols, (gpointer)name, symbol);
  return symbol;
}

const char *pxw_value_kind_describe(PxwValueKind kind)
{
  switch (kind) {
  case PXW_VALUE_BOOLEAN:
    return _("true or false");
  case PXW_VALUE_STRING:
    return _("a string");
  case PXW_VALUE_LIST:
    return _("a list");
  case PXW_VALUE_IMAGE:
    return _("an image");
  default:
    return _("a number");
  }
}

static void add_all(GPtrArray *array, const char *const *strings)
{
  for (; *strings; strings++)
    g_ptr_array_add(array, (gpointer)*strings);
}

void pxw_check_choice(const char *name, GStrv choices, const PxwExpr *literal, PxwSpan span,
                      PxwReporter *reporter)
{
  if (!literal || g_strv_contains((const char *const *)choices, literal->text))
    return;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  add_all(candidates, (const char *const *)choices);
  pxw_report(reporter, span, _("'%s' has no choice \"%s\"."), name, literal->text);
  pxw_report_candidates(reporter, literal->text, candidates);
}

/* A statement that was not understood may have been meant as a param. */
static gboolean is_shared(const PxwSymbol *symbol)
{
  return !symbol->node || symbol->node->statement->kind == PXW_STATEMENT_PARAM;
}

static void list_names(const PxwNames *names, gboolean only_shared, GPtrArray *list)
{
  if (!names || !names->symbols)
    return;
  GHashTableIter iter;
  gpointer name, symbol;
  g_hash_table_iter_init(&iter, names->symbols);
  while (g_hash_table_iter_next(&iter, &name, &symbol))
    if (!only_shared || is_shared(symbol))
      g_ptr_array_add(list, name);
}

static void report_unknown_name(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter)
{
  if (pxw_names_find(names->outer, expr->text)) {
    pxw_report(reporter, expr->span,
               reporter->group
                   ? _("A group can use only params from outside. Pass '%s' as an argument.")
                   : _("A param can use only other params, and '%s' is not one. Use 'let'."),
               expr->text);
    return;
  }
  pxw_report(reporter, expr->span, _("Unknown name '%s'."), expr->text);
  if (!pxw_reporter_wants_suggestion(reporter))
    return;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  list_names(names, FALSE, candidates);
  list_names(names->outer, TRUE, candidates);
  /* A statement cannot use itself. */
  guint own;
  if (reporter->statement &&
      g_ptr_array_find_with_equal_func(candidates, reporter->statement, g_str_equal, &own))
    g_ptr_array_remove_index(candidates, own);
  add_all(candidates, pxw_built_in_names);
  add_all(candidates, (const char *const[]){"true", "false", NULL});
  pxw_report_nearest(reporter, expr->text, candidates);
}

static PxwValue type_output(const PxwNodeType *type, guint index)
{
  if (type->body && type->body->broken)
    return unknown;
  return g_array_index(type->outputs, PxwOutput, index).number ? number : image;
}

/* `whole` is what the name gives without its member, and `type` is NULL unless it is a node. */
static PxwValue type_member(PxwValue whole, const PxwNodeType *type, const PxwExpr *expr,
                            PxwReporter *reporter)
{
  int output = type ? pxw_node_type_find_output(type, expr->member) : -1;
  if (output >= 0)
    return type_output(type, (guint)output);
  if (whole.kind == PXW_VALUE_UNKNOWN)
    return unknown;
  if (whole.kind == PXW_VALUE_IMAGE && g_strv_contains(dimensions, expr->member))
    return number;
  if (whole.kind == PXW_VALUE_LIST &&
      (g_str_equal(expr->member, "length") || g_str_equal(expr->member, "alpha")))
    return number;

  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  for (guint i = 0; type && i < type->outputs->len; i++)
    g_ptr_array_add(candidates, g_array_index(type->outputs, PxwOutput, i).name);
  if (whole.kind == PXW_VALUE_IMAGE)
    add_all(candidates, dimensions);
  pxw_report(reporter, expr->span, _("'%s' has no output '%s'."), expr->text, expr->member);
  pxw_report_candidates(reporter, expr->member, candidates);
  return unknown;
}

static PxwValue type_symbol(const PxwSymbol *symbol, const PxwExpr *expr, PxwReporter *reporter)
{
  const PxwNodeType *type = symbol->node ? symbol->node->type : NULL;
  if (symbol->broken || (symbol->node && symbol->node->broken))
    reporter->broken = TRUE;

  if (type && type->outputs->len == 0) {
    if (type->kind == PXW_NODE_OUTPUT)
      pxw_report(reporter, expr->span,
                 _("'%s' is an output, so it gives nothing. Use the node that feeds it."),
                 expr->text);
    return unknown;
  }
  PxwValue whole = type ? type_output(type, 0) : symbol->value;
  return expr->member ? type_member(whole, type, expr, reporter) : whole;
}

static PxwValue type_name(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter)
{
  const PxwSymbol *own = pxw_names_find(names, expr->text);
  if (own)
    return type_symbol(own, expr, reporter);
  const PxwSymbol *outer = pxw_names_find(names->outer, expr->text);
  if (outer && is_shared(outer))
    return type_symbol(outer, expr, reporter);
  if (g_strv_contains(pxw_built_in_names, expr->text))
    return expr->member ? type_member(number, NULL, expr, reporter) : number;
  report_unknown_name(names, expr, reporter);
  return unknown;
}

static PxwValue require_number(PxwValue value, const PxwExpr *expr, PxwReporter *reporter)
{
  if (value.kind == PXW_VALUE_IMAGE)
    pxw_report(reporter, expr->span,
               _("A number is needed here, but '%s' is an image. Use nodes to work on pixels."),
               expr->text);
  else if (value.kind == PXW_VALUE_STRING || value.kind == PXW_VALUE_LIST)
    pxw_report(reporter, expr->span, _("A number is needed here, not %s."),
               pxw_value_kind_describe(value.kind));
  else
    return value;
  return unknown;
}

PxwValue pxw_type_number(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter)
{
  return require_number(pxw_type_expr(names, expr, reporter), expr, reporter);
}

static void check_equality(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter)
{
  PxwValue sides[2];
  for (guint i = 0; i < 2; i++)
    sides[i] = pxw_type_expr(names, expr->operands[i], reporter);
  if (sides[0].kind == PXW_VALUE_UNKNOWN || sides[1].kind == PXW_VALUE_UNKNOWN)
    return;

  gboolean strings = sides[0].kind == PXW_VALUE_STRING && sides[1].kind == PXW_VALUE_STRING;
  for (guint i = 0; i < 2; i++) {
    const PxwExpr *side = expr->operands[i], *other = expr->operands[1 - i];
    if (!strings)
      require_number(sides[i], side, reporter);
    else if (sides[i].choices && other->kind == PXW_EXPR_STRING)
      pxw_check_choice(side->text, sides[i].choices, other, other->span, reporter);
  }
}

static gboolean check_function(const PxwExpr *expr, PxwReporter *reporter)
{
  g_autoptr(GError) error = NULL;
  if (pxw_function_check(expr->text, expr->n_operands, &error))
    return TRUE;
  if (!pxw_function_find(expr->text) && g_strv_contains(pxw_catalog_get_names(), expr->text))
    pxw_report(reporter, expr->span,
               _("The node '%s' cannot be called inside an argument. Give it a statement of its "
                 "own, and use that name here."),
               expr->text);
  else
    pxw_report(reporter, expr->span, "%s", error->message);
  return FALSE;
}

static PxwValue type_call(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter)
{
  if (!pxw_expr_is_operator(expr) && !check_function(expr, reporter))
    return unknown;
  if (g_str_equal(expr->text, "==") || g_str_equal(expr->text, "!=")) {
    check_equality(names, expr, reporter);
    return boolean;
  }
  for (guint i = 0; i < expr->n_operands; i++)
    pxw_type_number(names, expr->operands[i], reporter);
  return g_strv_contains(boolean_operators, expr->text) ? boolean : number;
}

PxwValue pxw_type_expr(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter)
{
  switch (expr->kind) {
  case PXW_EXPR_NUMBER:
    return (PxwValue){PXW_VALUE_NUMBER, expr};
  case PXW_EXPR_BOOLEAN:
    return (PxwValue){PXW_VALUE_BOOLEAN, expr};
  case PXW_EXPR_STRING:
    return (PxwValue){PXW_VALUE_STRING, expr};
  case PXW_EXPR_LIST:
    for (guint i = 0; i < expr->n_operands; i++)
      pxw_type_number(names, expr->operands[i], reporter);
    return (PxwValue){PXW_VALUE_LIST, expr};
  case PXW_EXPR_NAME:
    return type_name(names, expr, reporter);
  case PXW_EXPR_CALL:
    return type_call(names, expr, reporter);
  }
  g_assert_not_reached();
}
