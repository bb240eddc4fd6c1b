#include "compiler/open.h"

#include "compiler/instantiate.h"
#include "compiler/reduction.h"

#include <math.h>

static gboolean is_open(const PxwFlow *flow, PxwTerm term)
{
  return pxw_term_facts(flow->terms, term).open;
}

/* Whether the host knows it as soon as it has the variables, and not before. */
static gboolean follows_variables(const PxwFlow *flow, PxwTerm term)
{
  PxwTermFacts facts = pxw_term_facts(flow->terms, term);
  return facts.open && !facts.timed && !facts.measured && !isnan(facts.value);
}

static void add_sides(PxwFlow *flow, const char *name, int width, int height)
{
  const PxwPlanVariable sides[] = {{PXW_VARIABLE_WIDTH, name, width, 1, PXW_MAX_SIDE},
                                   {PXW_VARIABLE_HEIGHT, name, height, 1, PXW_MAX_SIDE}};
  g_array_append_vals(flow->variables, sides, G_N_ELEMENTS(sides));
}

void pxw_open_sizes(PxwFlow *flow)
{
  const PxwCompileOptions *options = flow->options;
  if (options->openness == PXW_OPEN_NOT)
    return;
  for (guint i = 0; i < options->n_inputs; i++)
    add_sides(flow, options->inputs[i].node, options->inputs[i].width, options->inputs[i].height);
  if (options->n_inputs == 0) {
    int width, height;
    pxw_default_size(flow, &width, &height);
    add_sides(flow, NULL, width, height);
  }
}

static PxwTerm get_side(const PxwFlow *flow, guint pair, gboolean is_width)
{
  guint index = 2 * pair + !is_width;
  const PxwPlanVariable *side = &g_array_index(flow->variables, PxwPlanVariable, index);
  return pxw_term_variable(flow->terms, index, side->value, TRUE);
}

PxwTerm pxw_input_side(const PxwFlow *flow, guint input, gboolean is_width)
{
  const PxwCompileInput *frame = &flow->options->inputs[input];
  return flow->options->openness == PXW_OPEN_NOT
             ? pxw_term_constant(flow->terms, is_width ? frame->width : frame->height)
             : get_side(flow, input, is_width);
}

PxwTerm pxw_default_side(const PxwFlow *flow, gboolean is_width)
{
  const PxwCompileOptions *options = flow->options;
  const PxwCompileInput *main = pxw_find_main_frame(flow);
  if (options->openness != PXW_OPEN_NOT && main)
    return get_side(flow, main - options->inputs,
                    is_width != pxw_format_turns_sideways(&main->format));
  if (options->openness != PXW_OPEN_NOT && options->n_inputs == 0)
    return get_side(flow, 0, is_width);
  int width, height;
  pxw_default_size(flow, &width, &height);
  return pxw_term_constant(flow->terms, pxw_reduce_side(flow, is_width ? width : height));
}

PxwValue pxw_open_param(PxwFlow *flow, const PxwStatement *statement, PxwValue value)
{
  if (flow->options->openness == PXW_OPEN_NOT || statement->kind != PXW_STATEMENT_PARAM)
    return value;
  PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, value.n_terms);
  gboolean is_list = value.n_terms > 1 || statement->value->kind == PXW_EXPR_LIST;
  for (guint i = 0; i < value.n_terms; i++) {
    terms[i] = value.terms[i];
    if (!pxw_term_is_fixed(flow->terms, terms[i]))
      continue;
    PxwPlanVariable variable = {
        .kind = PXW_VARIABLE_PARAM,
        .name =
            is_list ? pxw_arena_printf(flow->arena, "%s[%u]", statement->name, i) : statement->name,
        .value = pxw_term_value(flow->terms, terms[i]),
        .low = statement->has_range ? statement->low : -INFINITY,
        .high = statement->has_range ? statement->high : INFINITY,
    };
    /* The plan does its own clamping, and so relies on no caller. */
    terms[i] = pxw_term_variable(flow->terms, flow->variables->len, variable.value, FALSE);
    g_array_append_val(flow->variables, variable);
  }
  value.terms = terms;
  return value;
}

static void add_guard(const PxwFlow *flow, PxwTerm condition, const char *refusal)
{
  gpointer key = GINT_TO_POINTER(condition);
  if (!is_open(flow, condition) || !g_hash_table_add(flow->guarded, key))
    return;
  PxwPlanGuard guard = {condition, refusal};
  g_array_append_val(flow->guards, guard);
}

gboolean pxw_assume(const PxwFlow *flow, PxwTerm condition)
{
  if (pxw_term_value(flow->terms, condition) == 0)
    return FALSE;
  if (flow->options->openness != PXW_OPEN_FAST || !follows_variables(flow, condition))
    return pxw_term_is_fixed(flow->terms, condition);
  add_guard(flow, condition, "The fast kernels are for other sizes or values.");
  return TRUE;
}

gboolean pxw_assume_order(const PxwFlow *flow, PxwTerm a, PxwFormulaOp op, PxwTerm b)
{
  PxwTerms *terms = flow->terms;
  if (pxw_formula_apply(op, pxw_term_value(terms, a), pxw_term_value(terms, b), 0) == 0)
    return FALSE;
  return a == b || (!is_open(flow, a) && !is_open(flow, b)) ||
         pxw_assume(flow, pxw_term_binary(terms, op, a, b));
}

static PxwTerm keeps_its_value(const PxwFlow *flow, PxwTerm term)
{
  return pxw_term_with(flow->terms, PXW_FORMULA_EQUAL, term, pxw_term_value(flow->terms, term));
}

PxwTerm pxw_guess(const PxwFlow *flow, PxwTerm term)
{
  if (!follows_variables(flow, term) || !pxw_assume(flow, keeps_its_value(flow, term)))
    return term;
  return pxw_term_constant(flow->terms, pxw_term_value(flow->terms, term));
}

PxwTerm pxw_pin(const PxwFlow *flow, PxwTerm term, const char *what, const char *node)
{
  if (!follows_variables(flow, term))
    return term;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  double value = pxw_term_value(flow->terms, term);
  g_ascii_formatd(number, sizeof number, "%g", value);
  const char *why = pxw_arena_printf(
      flow->arena, "'%s' is fixed at %s; export the graph again for another value", what, number);
  pxw_require(flow, keeps_its_value(flow, term), why, node);
  return pxw_term_constant(flow->terms, value);
}

void pxw_require(const PxwFlow *flow, PxwTerm condition, const char *why, const char *node)
{
  if (is_open(flow, condition))
    add_guard(flow, condition, pxw_arena_printf(flow->arena, "In '%s', %s.", node, why));
}

void pxw_require_sound_size(const PxwFlow *flow, const PxwStep *step)
{
  PxwTerms *terms = flow->terms;
  const PxwTerm sides[] = {step->width, step->height};
  for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
    if (!is_open(flow, sides[i]))
      continue;
    PxwTerm one = pxw_term_constant(terms, 1);
    pxw_require(flow, pxw_term_binary(terms, PXW_FORMULA_LESS_EQUAL, one, sides[i]),
                "the picture would be empty", step->nodes->pdata[0]);
    pxw_require(flow, pxw_term_with(terms, PXW_FORMULA_LESS_EQUAL, sides[i], PXW_MAX_SIDE),
                "a side would be over " G_STRINGIFY(PXW_MAX_SIDE) " pixels", step->nodes->pdata[0]);
  }
}

void pxw_open_fill_plan(const PxwFlow *flow, PxwArena *arena, PxwPlan *plan)
{
  PxwPlanVariable *variables = pxw_arena_alloc(arena, PxwPlanVariable, flow->variables->len);
  for (guint i = 0; i < flow->variables->len; i++) {
    variables[i] = g_array_index(flow->variables, PxwPlanVariable, i);
    variables[i].name = pxw_arena_strdup(arena, variables[i].name);
  }
  PxwPlanGuard *guards = pxw_arena_alloc(arena, PxwPlanGuard, flow->guards->len);
  for (guint i = 0; i < flow->guards->len; i++) {
    guards[i] = g_array_index(flow->guards, PxwPlanGuard, i);
    guards[i].refusal = pxw_arena_strdup(arena, guards[i].refusal);
  }
  plan->variables = variables;
  plan->n_variables = (int)flow->variables->len;
  plan->guards = guards;
  plan->n_guards = (int)flow->guards->len;
}
