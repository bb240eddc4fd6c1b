#include "compiler/reduction.h"

#include "compiler/instantiate.h"

int pxw_reduce_side(const PxwFlow *flow, int full)
{
  return (full - 1) / MAX(flow->options->reduction, 1) + 1;
}

PxwTerm pxw_see_side(const PxwFlow *flow, PxwTerm side, gboolean is_width)
{
  if (flow->options->reduction <= 1 || flow->open_nodes > 0)
    return side;
  /* Reducing rounds, which can be undone for the size that most pictures have. */
  int width, height;
  pxw_default_size(flow, &width, &height);
  int usual = is_width ? width : height;
  if (pxw_term_value(flow->terms, side) == pxw_reduce_side(flow, usual))
    return pxw_term_constant(flow->terms, usual);
  return pxw_term_with(flow->terms, PXW_FORMULA_MULTIPLY, side, flow->options->reduction);
}

gboolean pxw_call_reduces(const PxwFlow *flow, const PxwNodeType *type)
{
  return flow->open_nodes == 0 && (type->builtin || type->kind != PXW_NODE_GROUP);
}

static gboolean is_length(const PxwParam *param)
{
  return g_strcmp0(param->unit, "px") == 0;
}

void pxw_reduce_lengths(const PxwNodeType *type, PxwEnvironment *arguments)
{
  PxwFlow *flow = arguments->flow;
  for (guint i = 0; flow->options->reduction > 1 && i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    PxwValue value = pxw_environment_get(arguments, param->name);
    if (!is_length(param) || value.text)
      continue;
    PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, value.n_terms);
    for (guint k = 0; k < value.n_terms; k++)
      terms[k] =
          pxw_term_with(flow->terms, PXW_FORMULA_DIVIDE, value.terms[k], flow->options->reduction);
    value.terms = terms;
    pxw_value_conform(flow, param, &value, NULL); /* it has fitted once, so it cannot fail */
    pxw_environment_set(arguments, param->name, value);
  }
}

/* The library's gathers work in fractions of the picture; of the user's that is not known. */
static gboolean counts_pixels(const PxwStep *step, const PxwNodeType *type)
{
  return step->kind == PXW_STEP_STENCIL || step->kind == PXW_STEP_PASS ||
         step->kind == PXW_STEP_REDUCTION || (step->kind == PXW_STEP_GATHER && !type->builtin);
}

gboolean pxw_call_scales(const PxwNodeType *type, const PxwEnvironment *arguments, guint first)
{
  gboolean has_length = FALSE;
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    PxwValue value = pxw_environment_get(arguments, param->name);
    /* Then a picture's values are lengths. */
    if (param->type == PXW_PARAM_CHOICE && g_strcmp0(value.text, "pixels") == 0)
      return FALSE;
    has_length |= is_length(param);
  }
  const GPtrArray *steps = arguments->flow->steps;
  for (guint i = first; !has_length && i < steps->len; i++)
    if (counts_pixels(steps->pdata[i], type))
      return FALSE;
  return TRUE;
}
