/* The matrix itself is worked out on the device, by running the folded nodes' own code on four
 * colors whenever a parameter changes. So no node needs to say more than that it is affine. */
#include "compiler/passes.h"

/* Bounds the code of the set-up kernel. */
#define MAX_RUN 32

static gboolean is_affine(const PxwStep *step)
{
  return step->kind == PXW_STEP_POINT && step->type->affine &&
         step->type->kind != PXW_NODE_REDUCTION && step->n_inputs == 1 && step->inputs[0] &&
         step->n_tables == 0 && !step->type->taps;
}

/* Turns `last` into the matrix of the run that it ends, if that is more than one step. */
static void fold_run(PxwFlow *flow, PxwStep *last, const guint *readers, gboolean *taken)
{
  GPtrArray *run = pxw_arena_pointers(flow->arena);
  PxwStep *first = last;
  while (run->len + 1 < MAX_RUN && is_affine(first->inputs[0]) &&
         readers[first->inputs[0]->index] == 1) {
    first = first->inputs[0];
    taken[first->index] = TRUE;
    g_ptr_array_insert(run, 0, first);
  }
  if (first == last)
    return;

  PxwStep *original = pxw_arena_alloc(flow->arena, PxwStep, 1);
  *original = *last;
  g_ptr_array_add(run, original);

  last->kind = PXW_STEP_MATRIX;
  last->type = NULL;
  last->n_settings = 0;
  last->folded = run;
  last->inputs = first->inputs;
  last->nodes = pxw_arena_pointers(flow->arena);
  last->measures = pxw_arena_pointers(flow->arena);
  for (guint i = 0; i < run->len; i++) {
    const PxwStep *member = run->pdata[i];
    pxw_step_adopt_nodes(last, member);
    g_ptr_array_extend(last->measures, member->measures, NULL, NULL);
  }
}

void pxw_fold_affine(PxwFlow *flow)
{
  const guint *readers = pxw_flow_count_readers(flow);
  g_autofree gboolean *taken = g_new0(gboolean, flow->steps->len);
  for (guint i = flow->steps->len; i-- > 0;)
    if (!taken[i] && is_affine(flow->steps->pdata[i]))
      fold_run(flow, flow->steps->pdata[i], readers, taken);
  pxw_flow_sweep(flow);
}
