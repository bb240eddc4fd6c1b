/* A choice, and a number that sets a reach or is named by @specialize, are worth a program of their
 * own: a CPU vectorizes across pixels only when no branch on a mode and no inner loop is left. */
#include "compiler/node-loops.h"
#include "compiler/open.h"
#include "compiler/passes.h"

/* Beyond this a CPU is bound by its cache, and does as well with a loop. */
#define MAX_CPU_TAPS 21
#define MAX_GPU_TAPS 51
#define MAX_UNROLLED_AREA 121
/* The code of a sort grows with the square of this. */
#define MAX_SMALL_AREA 25

static gboolean mentions(const PxwExpr *expr, const char *name)
{
  if (!expr)
    return FALSE;
  for (guint i = 0; i < expr->n_operands; i++)
    if (mentions(expr->operands[i], name))
      return TRUE;
  return expr->kind == PXW_EXPR_NAME && !expr->member && g_str_equal(expr->text, name);
}

/* The library's nodes say so with @specialize, where it pays. */
static gboolean bounds_own_stencil(const PxwNodeType *type, const char *name)
{
  int index = pxw_node_type_find_param(type, name);
  return !type->builtin && type->kind == PXW_NODE_STENCIL && index >= 0 &&
         g_array_index(type->params, PxwParam, index).type == PXW_PARAM_INT &&
         pxw_loop_heads_mention(type->code, name);
}

static gboolean is_worth_baking(const PxwNodeType *type, const PxwSetting *setting)
{
  return setting->text || mentions(type->reach_x, setting->name) ||
         mentions(type->reach_y, setting->name) || bounds_own_stencil(type, setting->name) ||
         g_strv_contains((const char *const *)type->specialize, setting->name);
}

/* A gather's taps follow from the ratio of its sizes. */
static gboolean varies_with_size(const PxwFlow *flow, const PxwStep *step, const char *name)
{
  return flow->options->sizes_vary && step->kind == PXW_STEP_GATHER &&
         mentions(step->type->taps, name);
}

/* Loops run over a stencil's reach or up to an int argument, so they have a fixed length once
 * these are baked. */
static gboolean has_fixed_loops(const PxwFlow *flow, const PxwStep *step)
{
  if (step->kind == PXW_STEP_STENCIL || step->type->specialize[0]) {
    for (guint i = 0; i < step->n_settings; i++)
      if (is_worth_baking(step->type, &step->settings[i]) && !step->settings[i].baked)
        return FALSE;
    return pxw_term_is_fixed(flow->terms, step->reach_x) &&
           pxw_term_is_fixed(flow->terms, step->reach_y);
  }
  const GArray *parameters = step->type->function->parameters;
  for (guint i = 0; i < parameters->len; i++) {
    const PxwCParameter *parameter = &g_array_index(parameters, PxwCParameter, i);
    const PxwSetting *setting = pxw_step_find_setting(step, parameter->name);
    if (g_str_equal(parameter->type, "Table") ||
        (g_str_equal(parameter->type, "int") && setting && !setting->baked))
      return FALSE;
  }
  return TRUE;
}

static gboolean can_unroll(const PxwFlow *flow, const PxwStep *step)
{
  /* Such a loop is long, and stays a loop. */
  if (pxw_c_source_mentions(step->type->code, "READS_AHEAD"))
    return FALSE;
  const PxwTerms *terms = flow->terms;
  if (step->taps && (!pxw_term_is_fixed(terms, step->taps) ||
                     pxw_term_value(terms, step->taps) >
                         (flow->options->target.gpu_shape ? MAX_GPU_TAPS : MAX_CPU_TAPS)))
    return FALSE;
  return pxw_step_count_window(flow, step) <= MAX_UNROLLED_AREA && has_fixed_loops(flow, step);
}

static void bake(PxwFlow *flow, const PxwStep *step, PxwSetting *setting)
{
  if (setting->n_terms != 1 || !is_worth_baking(step->type, setting) ||
      varies_with_size(flow, step, setting->name))
    return;
  setting->terms = pxw_value_of_term(flow, pxw_guess(flow, setting->terms[0])).terms;
  setting->baked = pxw_term_is_fixed(flow->terms, setting->terms[0]);
}

static void guess_extents(const PxwFlow *flow, PxwStep *step)
{
  for (guint i = 0; step->taps && i < step->n_tables; i++) {
    PxwTerm *length = &step->tables[i].length;
    if (pxw_term_value(flow->terms, *length) == pxw_term_value(flow->terms, step->taps))
      *length = pxw_guess(flow, *length);
  }
  step->taps = pxw_guess(flow, step->taps);
  step->reach_x = pxw_guess(flow, step->reach_x);
  step->reach_y = pxw_guess(flow, step->reach_y);
}

void pxw_specialize(PxwFlow *flow)
{
  for (guint i = 0; i < flow->steps->len; i++) {
    PxwStep *step = flow->steps->pdata[i];
    if (!step->type)
      continue;
    for (guint k = 0; k < step->n_settings; k++)
      bake(flow, step, &step->settings[k]);
    guess_extents(flow, step);
    step->unrolled =
        (step->kind != PXW_STEP_PASS || step->type->specialize[0]) && can_unroll(flow, step);
    step->small_window =
        step->kind == PXW_STEP_STENCIL && pxw_step_count_window(flow, step) <= MAX_SMALL_AREA;
  }
}
