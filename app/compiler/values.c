#include "compiler/values.h"

#include "compiler/functions.h"
#include "compiler/open.h"
#include "compiler/reduction.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Integers travel to the device as floats, which are exact up to here. */
#define MAX_INTEGER 16777216.0

PxwEnvironment *pxw_environment_new(PxwFlow *flow, const PxwEnvironment *outer)
{
  PxwEnvironment *environment = pxw_arena_alloc(flow->arena, PxwEnvironment, 1);
  *environment = (PxwEnvironment){flow, pxw_arena_dictionary(flow->arena), outer};
  return environment;
}

PxwEnvironment *pxw_environment_copy(const PxwEnvironment *environment)
{
  PxwEnvironment *copy = pxw_environment_new(environment->flow, environment->outer);
  GHashTableIter iter;
  gpointer name, value;
  g_hash_table_iter_init(&iter, environment->values);
  while (g_hash_table_iter_next(&iter, &name, &value))
    g_hash_table_insert(copy->values, name, value);
  return copy;
}

void pxw_environment_set(PxwEnvironment *environment, const char *name, PxwValue value)
{
  PxwValue *kept = pxw_arena_alloc(environment->flow->arena, PxwValue, 1);
  *kept = value;
  g_hash_table_insert(environment->values, (gpointer)name, kept);
}

PxwValue pxw_environment_get(const PxwEnvironment *environment, const char *name)
{
  return *(const PxwValue *)g_hash_table_lookup(environment->values, name);
}

PxwValue pxw_value_of_term(PxwFlow *flow, PxwTerm term)
{
  PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, 1);
  terms[0] = term;
  return (PxwValue){.terms = terms, .n_terms = 1};
}

gboolean pxw_value_varies(const PxwFlow *flow, PxwValue value)
{
  for (guint i = 0; i < value.n_terms; i++)
    if (pxw_term_facts(flow->terms, value.terms[i]).timed ||
        pxw_term_facts(flow->terms, value.terms[i]).measured)
      return TRUE;
  return FALSE;
}

static PxwTerm predefined(PxwTerms *terms, const char *name)
{
  if (g_str_equal(name, "pi"))
    return pxw_term_constant(terms, G_PI);
  if (g_str_equal(name, "time"))
    return pxw_term_clock(terms, PXW_FORMULA_TIME);
  g_assert_cmpstr(name, ==, "frame");
  return pxw_term_clock(terms, PXW_FORMULA_FRAME);
}

static PxwValue look_up(const PxwEnvironment *environment, const PxwExpr *expr)
{
  PxwFlow *flow = environment->flow;
  const PxwValue *value = NULL;
  for (; environment && !value; environment = environment->outer)
    value = g_hash_table_lookup(environment->values, expr->text);
  if (!value)
    return pxw_value_of_term(flow, predefined(flow->terms, expr->text));
  if (!expr->member)
    return *value;

  const PxwValue *port = value->ports ? g_hash_table_lookup(value->ports, expr->member) : NULL;
  if (port)
    return *port;
  if (g_str_equal(expr->member, "length"))
    return pxw_value_of_term(flow, pxw_term_constant(flow->terms, value->n_terms));
  if (g_str_equal(expr->member, "alpha") && !value->ports)
    return pxw_value_of_term(flow, value->n_terms > 3 ? value->terms[3]
                                                      : pxw_term_constant(flow->terms, 1));
  if (!g_str_equal(expr->member, "width") && !g_str_equal(expr->member, "height"))
    return *value; /* the only output, called by its name */
  if (!value->step)
    return pxw_value_of_term(flow, PXW_TERM_ZERO); /* an absent optional input */
  if (g_str_equal(expr->member, "height") && flow->options->full_height > 0 &&
      flow->enclosures == 0)
    return pxw_value_of_term(flow, pxw_term_constant(flow->terms, flow->options->full_height));
  gboolean is_width = g_str_equal(expr->member, "width");
  PxwTerm side = is_width ? value->step->width : value->step->height;
  return pxw_value_of_term(flow, pxw_see_side(flow, side, is_width));
}

static int find_choice(const char *const *choices, const char *text)
{
  for (int i = 0; choices[i]; i++)
    if (g_str_equal(choices[i], text))
      return i;
  return -1;
}

static PxwTerm strings_match(PxwTerms *terms, PxwValue a, PxwValue b)
{
  if (a.choices)
    return pxw_term_with(terms, PXW_FORMULA_EQUAL, a.terms[0], find_choice(a.choices, b.text));
  if (b.choices)
    return pxw_term_with(terms, PXW_FORMULA_EQUAL, b.terms[0], find_choice(b.choices, a.text));
  return pxw_term_constant(terms, g_str_equal(a.text, b.text));
}

static PxwValue call(const PxwEnvironment *environment, const PxwExpr *expr)
{
  PxwFlow *flow = environment->flow;
  g_autofree PxwValue *values = g_new0(PxwValue, expr->n_operands);
  g_autofree PxwTerm *operands = g_new0(PxwTerm, expr->n_operands);
  for (guint i = 0; i < expr->n_operands; i++) {
    values[i] = pxw_evaluate(environment, expr->operands[i]);
    operands[i] = values[i].n_terms ? values[i].terms[0] : PXW_TERM_ZERO;
  }
  if (expr->n_operands == 2 && values[0].text && values[1].text) {
    /* Strings meet only in == and !=, which can as well compare their match with 1. */
    operands[0] = strings_match(flow->terms, values[0], values[1]);
    operands[1] = pxw_term_constant(flow->terms, 1);
  }
  return pxw_value_of_term(flow,
                           pxw_apply_function(flow->terms, expr->text, operands, expr->n_operands));
}

PxwValue pxw_evaluate(const PxwEnvironment *environment, const PxwExpr *expr)
{
  PxwFlow *flow = environment->flow;
  switch (expr->kind) {
  case PXW_EXPR_STRING:
    return (PxwValue){.text = expr->text};
  case PXW_EXPR_NAME:
    return look_up(environment, expr);
  case PXW_EXPR_CALL:
    return call(environment, expr);
  case PXW_EXPR_LIST: {
    PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, expr->n_operands);
    for (guint i = 0; i < expr->n_operands; i++)
      terms[i] = pxw_evaluate_number(environment, expr->operands[i]);
    return (PxwValue){.terms = terms, .n_terms = expr->n_operands};
  }
  default:
    return pxw_value_of_term(flow, pxw_term_constant(flow->terms, expr->number));
  }
}

PxwTerm pxw_evaluate_number(const PxwEnvironment *environment, const PxwExpr *expr)
{
  PxwValue value = pxw_evaluate(environment, expr);
  g_assert_cmpuint(value.n_terms, ==, 1);
  return value.terms[0];
}

gboolean pxw_surely_holds(const PxwEnvironment *scope, const PxwExpr *condition)
{
  return condition && pxw_assume(scope->flow, pxw_evaluate_number(scope, condition));
}

PxwValue pxw_value_unless_empty(const PxwEnvironment *environment, PxwValue value,
                                const PxwExpr *fallback)
{
  PxwFlow *flow = environment->flow;
  PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, value.n_terms);
  for (guint i = 0; i < value.n_terms; i++) {
    terms[i] = value.terms[i];
    if (!pxw_term_facts(flow->terms, terms[i]).measured)
      continue;
    PxwValue spare = pxw_evaluate(environment, fallback);
    PxwTerm is_number = pxw_term_binary(flow->terms, PXW_FORMULA_EQUAL, terms[i], terms[i]);
    terms[i] = pxw_term_select(flow->terms, is_number, terms[i],
                               i < spare.n_terms ? spare.terms[i] : PXW_TERM_ZERO);
  }
  value.terms = terms;
  return value;
}

static gboolean conform_choice(PxwFlow *flow, const PxwParam *param, PxwValue *value,
                               GError **error)
{
  const char *text = value->text;
  int index = find_choice((const char *const *)param->choices, text);
  if (index < 0) {
    g_autofree char *choices = g_strjoinv(", ", param->choices);
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH, _("'%s' cannot be '%s'; it is one of: %s"),
                param->name, shown, choices);
    return FALSE;
  }
  *value = pxw_value_of_term(flow, pxw_term_constant(flow->terms, index));
  value->text = text;
  value->choices = (const char *const *)param->choices;
  return TRUE;
}

static PxwTerm conform_number(PxwTerms *terms, const PxwParam *param, PxwTerm term)
{
  if (param->type == PXW_PARAM_BOOL)
    return pxw_apply_function(terms, "!=", (PxwTerm[]){term, PXW_TERM_ZERO}, 2);
  if (param->type != PXW_PARAM_INT)
    return pxw_term_clamp(terms, term, param->low, param->high);
  return pxw_term_clamp(terms, pxw_term_unary(terms, PXW_FORMULA_ROUND, term),
                        fmax(param->low, -MAX_INTEGER), fmin(param->high, MAX_INTEGER));
}

gboolean pxw_value_conform(PxwFlow *flow, const PxwParam *param, PxwValue *value, GError **error)
{
  if (param->type == PXW_PARAM_TEXT)
    return TRUE;
  if (param->type == PXW_PARAM_CHOICE)
    return conform_choice(flow, param, value, error);

  /* A list that came through a group's parameter has not been measured yet. */
  gboolean color = param->type == PXW_PARAM_COLOR;
  guint length = color ? 4 : param->length ? param->length : value->n_terms;
  if (value->n_terms != length && !(color && value->n_terms == 3)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("'%s' takes a list of %u numbers, but gets %u"), param->name, length,
                value->n_terms);
    return FALSE;
  }
  PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, length);
  for (guint i = 0; i < length; i++)
    terms[i] = i < value->n_terms ? conform_number(flow->terms, param, value->terms[i])
                                  : pxw_term_constant(flow->terms, 1);
  *value = (PxwValue){.terms = terms, .n_terms = length};
  return TRUE;
}
