/* Every interlaced input is expanded with a `deinterlace` step of its own. This takes it out again
 * where no node would mix the two fields, so that they survive a grade or a pass-through. */
#include "compiler/passes.h"

typedef struct {
  gboolean *woven; /* by index: the step would hold both fields */
  gboolean mixed;  /* some step would read across them */
  gboolean parted; /* the graph deinterlaces them itself */
} Fields;

static gboolean reads_woven(const PxwStep *step, const gboolean *woven)
{
  for (guint i = 0; i < step->n_inputs; i++)
    if (step->inputs[i] && woven[step->inputs[i]->index])
      return TRUE;
  return FALSE;
}

static Fields follow_fields(const PxwFlow *flow, const PxwStep *deinterlacer)
{
  Fields fields = {.woven = pxw_arena_alloc(flow->arena, gboolean, flow->steps->len)};
  fields.woven[deinterlacer->index] = TRUE;
  for (guint i = deinterlacer->index + 1; i < flow->steps->len; i++) {
    const PxwStep *step = flow->steps->pdata[i];
    if (!reads_woven(step, fields.woven) || step->kind == PXW_STEP_REDUCTION)
      continue;
    if (step->type == deinterlacer->type)
      fields.parted = TRUE;
    else if (pxw_step_is_pointwise(step) || (step->kind == PXW_STEP_OUTPUT && !step->ring))
      fields.woven[i] = TRUE;
    else
      fields.mixed = TRUE;
  }
  return fields;
}

static void keep_if_unmixed(PxwFlow *flow, PxwStep *deinterlacer)
{
  PxwStep *input = deinterlacer->inputs[0];
  Fields fields = follow_fields(flow, deinterlacer);
  if (fields.mixed)
    return;

  deinterlacer->replacement = input;
  for (guint i = 0; i < flow->options->n_outputs; i++) {
    PxwStep *output = pxw_flow_get_output(flow, i);
    if (fields.woven[output->index])
      output->woven = input->format.scan;
  }
  /* Outputs join the chroma of neighboring rows, which then must have been parted likewise. */
  if (!fields.parted)
    input->format.scan = PXW_SCAN_PROGRESSIVE;
}

void pxw_keep_fields(PxwFlow *flow)
{
  for (guint i = 0; i < flow->steps->len; i++) {
    PxwStep *step = flow->steps->pdata[i];
    const PxwStep *input = step->n_inputs > 0 ? step->inputs[0] : NULL;
    if (input && input->kind == PXW_STEP_INPUT && input->format.scan != PXW_SCAN_PROGRESSIVE)
      keep_if_unmixed(flow, step);
  }
  pxw_flow_sweep(flow);
}
