#include "compiler/costs.h"

#include "compiler/node-code.h"

#include <math.h>

#define MATRIX_COST 9
#define DECODE_YUV_COST 70
#define UNKNOWN_LOOP_LENGTH 8
#define LIST_ENTRY_COST 30
#define LIST_CODE 500

/* A baked choice leaves one branch of many. */
static double live_share(const PxwStep *step)
{
  for (guint i = 0; i < step->type->params->len; i++) {
    const PxwParam *param = &g_array_index(step->type->params, PxwParam, i);
    if (param->choices && step->settings[i].baked)
      return fmin(1, 2.0 / g_strv_length(param->choices));
  }
  return 1;
}

static double count_rounds(const PxwFlow *flow, const PxwStep *step, PxwCodeFacts facts)
{
  if (step->taps)
    return pxw_term_value(flow->terms, step->taps) * (facts.loops ? UNKNOWN_LOOP_LENGTH : 1);
  if (!facts.loops)
    return 1;
  return step->kind == PXW_STEP_STENCIL ? pxw_step_count_window(flow, step) : UNKNOWN_LOOP_LENGTH;
}

static PxwCost cost_of_node(const PxwFlow *flow, const PxwStep *step, PxwCodeFacts facts)
{
  double once = facts.operations * live_share(step), rounds = count_rounds(flow, step, facts);
  return (PxwCost){.own = once * rounds,
                   .code = step->unrolled ? once * rounds : once,
                   .reads = facts.reads * rounds,
                   .loops = !step->unrolled && (facts.loops || step->taps)};
}

const PxwCost *pxw_estimate_costs(const PxwFlow *flow)
{
  PxwCost *costs = pxw_arena_alloc(flow->arena, PxwCost, flow->steps->len);
  g_autoptr(GHashTable) surveyed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  for (guint i = 0; i < flow->steps->len; i++) {
    const PxwStep *step = flow->steps->pdata[i];
    PxwCost *cost = &costs[i];
    if (step->type) {
      if (!g_hash_table_contains(surveyed, step->type)) {
        PxwCodeFacts facts = pxw_node_code_facts(step->type);
        g_hash_table_insert(surveyed, (gpointer)step->type, g_memdup2(&facts, sizeof facts));
      }
      *cost = cost_of_node(flow, step, *(PxwCodeFacts *)g_hash_table_lookup(surveyed, step->type));
    } else if (step->kind == PXW_STEP_LIST) {
      *cost = (PxwCost){
          .own = LIST_ENTRY_COST * (double)step->folded->len, .code = LIST_CODE, .loops = TRUE};
    } else {
      /* Unpacking RGB counts as nothing: it is no dearer than reading stored floats. */
      cost->own = cost->code = step->kind == PXW_STEP_MATRIX ? MATRIX_COST
                               : pxw_step_is_yuv(step)       ? DECODE_YUV_COST
                                                             : 0;
    }

    gboolean plain = (pxw_step_is_pointwise(step) && !cost->loops) || step->kind == PXW_STEP_INPUT;
    cost->chain = plain ? cost->own : INFINITY;
    for (guint k = 0; k < step->n_inputs; k++)
      cost->chain += step->inputs[k] ? costs[step->inputs[k]->index].chain : 0;
  }
  return costs;
}
