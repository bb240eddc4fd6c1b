#include "player/preview-plan.h"

/* For each formula, whether it depends on the clock. */
static gboolean *find_timed_formulas(const PxwPlan *plan)
{
  gboolean *timed = g_new0(gboolean, plan->n_formulas + 1);
  for (int i = 0; i < plan->n_formulas; i++) {
    const PxwFormula *formula = &plan->formulas[i];
    PxwFormulaOp op = formula->op;
    timed[i] = op == PXW_FORMULA_TIME || op == PXW_FORMULA_FRAME || op == PXW_FORMULA_AGE ||
               (op >= PXW_FORMULA_COPY && timed[formula->a]) ||
               (op >= PXW_FORMULA_ADD && timed[formula->b]) ||
               (op == PXW_FORMULA_SELECT && timed[formula->c]);
  }
  return timed;
}

gboolean pxw_plan_reads_clock(const PxwPlan *plan)
{
  g_autofree gboolean *timed = find_timed_formulas(plan);
  for (int i = 0; i < plan->n_buffers; i++)
    for (int k = 0; k < plan->buffers[i].n_values; k++)
      if (timed[plan->buffers[i].values[k]])
        return TRUE;
  for (int i = 0; i < plan->n_launches; i++) {
    for (int k = 0; k < plan->launches[i].n_arguments; k++) {
      const PxwPlanArgument *argument = &plan->launches[i].arguments[k];
      if (argument->kind == PXW_ARGUMENT_INT && timed[argument->index])
        return TRUE;
    }
  }
  return FALSE;
}

gboolean pxw_plan_same_programs(const PxwPlan *a, const PxwPlan *b)
{
  if (a->n_programs != b->n_programs)
    return FALSE;
  for (int i = 0; i < a->n_programs; i++)
    if (!g_str_equal(a->programs[i], b->programs[i]))
      return FALSE;
  return TRUE;
}
