#include "compiler/passes.h"

#include <math.h>

#define UNBOUNDED (-1)

static int own_reach(const PxwFlow *flow, const PxwStep *step)
{
  if (step->kind == PXW_STEP_REDUCTION || step->ring || step->measures->len > 0 ||
      pxw_step_has_host_pass(step))
    return UNBOUNDED;
  if (step->enclosed)
    return step->group_reach;
  const PxwStep *first_output = pxw_flow_get_output(flow, 0);
  if (step->kind == PXW_STEP_GATHER || step->kind == PXW_STEP_PASS ||
      (step->type && step->type->width) || step->height != first_output->height)
    return UNBOUNDED;
  return (int)fmin(pxw_term_facts(flow->terms, step->reach_y).high, G_MAXINT / 2);
}

const int *pxw_find_row_reach(const PxwFlow *flow)
{
  int *reach = pxw_arena_alloc(flow->arena, int, flow->steps->len);
  for (guint i = 0; i < flow->steps->len; i++) {
    const PxwStep *step = flow->steps->pdata[i];
    int own = own_reach(flow, step), before = 0;
    for (guint k = 0; k < step->n_inputs && before != UNBOUNDED; k++) {
      int other = step->inputs[k] ? reach[step->inputs[k]->index] : 0;
      before = other == UNBOUNDED ? UNBOUNDED : MAX(before, other);
    }
    reach[i] =
        own == UNBOUNDED || before == UNBOUNDED ? UNBOUNDED : MIN(own + before, G_MAXINT / 2);
  }
  return reach;
}
