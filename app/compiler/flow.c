#include "compiler/flow.h"

#include "compiler/open.h"

PxwFlow *pxw_flow_new(PxwGraph *graph, const PxwCompileOptions *options)
{
  PxwArena *arena = pxw_arena_new();
  PxwFlow *flow = pxw_arena_alloc(arena, PxwFlow, 1);
  flow->arena = arena;
  flow->graph = graph;
  flow->options = options;
  flow->terms = pxw_arena_keep(arena, pxw_terms_new(), (GDestroyNotify)pxw_terms_free);
  flow->steps = pxw_arena_pointers(arena);
  flow->kernels = pxw_arena_pointers(arena);
  flow->variables = pxw_arena_array(arena, sizeof(PxwPlanVariable));
  flow->guards = pxw_arena_array(arena, sizeof(PxwPlanGuard));
  flow->guarded = pxw_arena_table(arena);
  return flow;
}

void pxw_flow_free(PxwFlow *flow)
{
  pxw_arena_free(flow->arena);
}

PxwStep *pxw_flow_add_step(PxwFlow *flow, PxwStepKind kind, const char *name, const char *node,
                           guint n_inputs)
{
  PxwStep *step = pxw_arena_alloc(flow->arena, PxwStep, 1);
  step->kind = kind;
  step->index = flow->steps->len;
  step->name = name;
  step->nodes = pxw_arena_pointers(flow->arena);
  g_ptr_array_add(step->nodes, (gpointer)node);
  step->inputs = pxw_arena_alloc(flow->arena, PxwStep *, n_inputs);
  step->n_inputs = n_inputs;
  step->measures = pxw_arena_pointers(flow->arena);
  step->enclosed = flow->enclosures > 0;
  g_ptr_array_add(flow->steps, step);
  return step;
}

PxwStep *pxw_flow_get_output(const PxwFlow *flow, guint output)
{
  return flow->steps->pdata[flow->steps->len - flow->options->n_outputs + output];
}

PxwStep *pxw_step_resolve(PxwStep *step)
{
  while (step && step->replacement)
    step = step->replacement;
  return step;
}

void pxw_step_follow_replacements(PxwStep *step)
{
  for (guint i = 0; i < step->n_inputs; i++)
    step->inputs[i] = pxw_step_resolve(step->inputs[i]);
  for (guint i = 0; i < step->measures->len; i++)
    step->measures->pdata[i] = pxw_step_resolve(step->measures->pdata[i]);
}

void pxw_flow_sweep(PxwFlow *flow)
{
  GPtrArray *steps = flow->steps;
  g_autofree gboolean *needed = g_new0(gboolean, steps->len);
  for (guint i = steps->len; i-- > 0;) {
    PxwStep *step = steps->pdata[i];
    needed[i] |= step->kind == PXW_STEP_OUTPUT;
    pxw_step_follow_replacements(step);
    for (guint k = 0; needed[i] && k < step->n_inputs; k++)
      if (step->inputs[k])
        needed[step->inputs[k]->index] = TRUE;
    for (guint k = 0; needed[i] && k < step->measures->len; k++)
      needed[((PxwStep *)step->measures->pdata[k])->index] = TRUE;
  }

  guint kept = 0;
  for (guint i = 0; i < steps->len; i++) {
    if (needed[i]) {
      PxwStep *step = steps->pdata[i];
      step->index = kept;
      steps->pdata[kept++] = step;
    }
  }
  g_ptr_array_set_size(steps, (int)kept);
}

guint *pxw_flow_count_readers(const PxwFlow *flow)
{
  guint *readers = pxw_arena_alloc(flow->arena, guint, flow->steps->len);
  for (guint i = 0; i < flow->steps->len; i++) {
    const PxwStep *step = flow->steps->pdata[i];
    for (guint k = 0; k < step->n_inputs; k++)
      if (step->inputs[k])
        readers[step->inputs[k]->index]++;
    for (guint k = 0; k < step->measures->len; k++)
      readers[((PxwStep *)step->measures->pdata[k])->index]++;
  }
  return readers;
}

PxwStage *pxw_kernel_find_stage(const PxwKernel *kernel, const PxwStep *step)
{
  for (guint i = 0; i < kernel->stages->len; i++) {
    PxwStage *stage = kernel->stages->pdata[i];
    if (stage->step == step)
      return stage;
  }
  return NULL;
}

gboolean pxw_kernel_matches_size(const PxwFlow *flow, const PxwKernel *kernel, const PxwStep *step)
{
  const PxwStep *sized = kernel->sized, *sink = kernel->sinks->pdata[0];
  if (step == sized || sink->kind == PXW_STEP_PASS ||
      (step == sink && sink->kind == PXW_STEP_REDUCTION))
    return step == sized;
  if (!flow->options->no_fuse)
    return pxw_steps_match_size(flow, sized, step);
  gboolean resizes = sized->type && sized->type->width;
  return sized->n_inputs > 0 && step == sized->inputs[0] && !resizes;
}

void pxw_step_adopt_nodes(PxwStep *step, const PxwStep *other)
{
  g_ptr_array_extend(step->nodes, other->nodes, NULL, NULL);
}

const PxwSetting *pxw_step_find_setting(const PxwStep *step, const char *name)
{
  for (guint i = 0; i < step->n_settings; i++)
    if (g_str_equal(step->settings[i].name, name))
      return &step->settings[i];
  return NULL;
}

const PxwTable *pxw_step_find_table(const PxwStep *step, const char *name)
{
  for (guint i = 0; i < step->n_tables; i++)
    if (g_str_equal(step->tables[i].name, name))
      return &step->tables[i];
  return NULL;
}

gboolean pxw_step_is_pointwise(const PxwStep *step)
{
  return step->kind == PXW_STEP_POINT || step->kind == PXW_STEP_MATRIX ||
         step->kind == PXW_STEP_LIST;
}

gboolean pxw_step_has_host_pass(const PxwStep *step)
{
  return step->type && step->type->routine;
}

gboolean pxw_step_is_yuv(const PxwStep *step)
{
  return pxw_format_is_yuv(&step->format);
}

gboolean pxw_step_reads_whole(const PxwStep *step, guint input)
{
  return step->type && g_array_index(step->type->inputs, PxwInput, input).whole;
}

int pxw_step_count_channels(const PxwStep *step)
{
  if (step->kind == PXW_STEP_OUTPUT)
    return pxw_format_count_planes(&step->format) == 4 ? 4 : 3;
  return (step->traits & PXW_TRAIT_GRAY ? 1 : 3) + (step->traits & PXW_TRAIT_OPAQUE ? 0 : 1);
}

gboolean pxw_step_has_steady_size(const PxwFlow *flow, const PxwStep *step)
{
  return !pxw_term_facts(flow->terms, step->width).timed &&
         !pxw_term_facts(flow->terms, step->height).timed;
}

gboolean pxw_steps_match_size(const PxwFlow *flow, const PxwStep *a, const PxwStep *b)
{
  if (a->width == b->width && a->height == b->height)
    return TRUE;
  return pxw_step_has_steady_size(flow, a) && pxw_step_has_steady_size(flow, b) &&
         pxw_term_value(flow->terms, a->height) == pxw_term_value(flow->terms, b->height) &&
         pxw_assume_order(flow, a->width, PXW_FORMULA_EQUAL, b->width) &&
         pxw_assume_order(flow, a->height, PXW_FORMULA_EQUAL, b->height);
}

double pxw_step_count_pixels(const PxwFlow *flow, const PxwStep *step)
{
  return pxw_term_value(flow->terms, step->width) * pxw_term_value(flow->terms, step->height);
}

double pxw_step_count_window(const PxwFlow *flow, const PxwStep *step)
{
  return (2 * pxw_term_value(flow->terms, step->reach_x) + 1) *
         (2 * pxw_term_value(flow->terms, step->reach_y) + 1);
}
