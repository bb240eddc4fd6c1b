#include "compiler/instantiate.h"

#include "catalog/catalog.h"
#include "catalog/lettering.h"
#include "compiler/open.h"
#include "compiler/reduction.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_COUNT 1073741824.0
#define MAX_PHASES 256

const PxwCompileInput *pxw_find_main_frame(const PxwFlow *flow)
{
  const PxwNode *main_input = pxw_graph_get_main_input(flow->graph);
  for (guint i = 0; main_input && i < flow->options->n_inputs; i++)
    if (g_str_equal(flow->options->inputs[i].node, main_input->statement->name))
      return &flow->options->inputs[i];
  return NULL;
}

void pxw_default_size(const PxwFlow *flow, int *width, int *height)
{
  const PxwCompileOptions *options = flow->options;
  const PxwCompileInput *input = pxw_find_main_frame(flow);
  *width = options->width > 0 ? options->width : PXW_DEFAULT_WIDTH;
  *height = options->height > 0 ? options->height : PXW_DEFAULT_HEIGHT;
  if (input) {
    *width = pxw_format_turns_sideways(&input->format) ? input->height : input->width;
    *height = pxw_format_turns_sideways(&input->format) ? input->width : input->height;
  }
}

/* An unfused kernel serves every value, so nothing may be concluded from the one at hand. */
static PxwValue opened(PxwFlow *flow, const PxwParam *param, PxwValue value)
{
  double low = param->low, high = param->high;
  if (param->type == PXW_PARAM_BOOL || param->type == PXW_PARAM_CHOICE) {
    low = 0;
    high = param->choices ? g_strv_length(param->choices) - 1 : 1;
  }
  PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, value.n_terms);
  for (guint i = 0; i < value.n_terms; i++)
    terms[i] = pxw_term_open(flow->terms, value.terms[i], low, high);
  value.terms = terms;
  return value;
}

static void add_setting(PxwStep *step, const char *name, PxwValue value)
{
  step->settings[step->n_settings++] = (PxwSetting){name, value.terms, value.n_terms, value.text};
}

static PxwTerm whole_number(const PxwEnvironment *arguments, const PxwExpr *expr, double least)
{
  PxwTerms *terms = arguments->flow->terms;
  PxwTerm rounded = pxw_term_unary(terms, PXW_FORMULA_CEIL, pxw_evaluate_number(arguments, expr));
  return pxw_term_clamp(terms, rounded, least, MAX_COUNT);
}

/* With no floats, the table is an empty list. */
static PxwTable table_of_floats(const PxwFlow *flow, const PxwSetting *text, GBytes *floats)
{
  gsize length = floats ? g_bytes_get_size(floats) / sizeof(float) : 1;
  return (PxwTable){text->name, pxw_term_constant(flow->terms, (double)length), text, floats};
}

static void set_numbers(PxwFlow *flow, PxwStep *step, PxwEnvironment *arguments)
{
  const PxwNodeType *type = step->type;
  step->settings = pxw_arena_alloc(flow->arena, PxwSetting, type->params->len + type->lets->len);
  step->tables = pxw_arena_alloc(flow->arena, PxwTable, type->params->len + type->tables->len);

  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    PxwValue value = pxw_environment_get(arguments, param->name);
    if (flow->options->no_fuse) {
      value = opened(flow, param, value);
      pxw_environment_set(arguments, param->name, value);
    }
    add_setting(step, param->name, value);
    if (param->type == PXW_PARAM_LIST && param->length == 0)
      step->tables[step->n_tables++] = (PxwTable){
          param->name, pxw_term_constant(flow->terms, MAX(value.n_terms, 1)), &step->settings[i]};
    else if (param->file)
      step->tables[step->n_tables++] =
          table_of_floats(flow, &step->settings[i], pxw_graph_get_table(flow->graph, value.text));
  }
  for (guint i = 0; i < type->lets->len; i++) {
    const PxwDerived *let = &g_array_index(type->lets, PxwDerived, i);
    PxwValue value = pxw_evaluate(arguments, let->value);
    pxw_environment_set(arguments, let->name, value);
    add_setting(step, let->name, value);
  }
  for (guint i = 0; i < type->tables->len; i++) {
    const PxwDerived *table = &g_array_index(type->tables, PxwDerived, i);
    step->tables[step->n_tables++] =
        (PxwTable){table->name, whole_number(arguments, table->value, 1)};
  }
  if (type->reach_x) {
    step->reach_x = whole_number(arguments, type->reach_x, 0);
    step->reach_y = whole_number(arguments, type->reach_y, 0);
  }
  if (type->taps)
    step->taps = whole_number(arguments, type->taps, 1);
  if (type->work_x) {
    step->work_x = whole_number(arguments, type->work_x, 1);
    step->work_y = whole_number(arguments, type->work_y, 1);
    step->phases =
        type->phases ? whole_number(arguments, type->phases, 1) : pxw_term_constant(flow->terms, 1);
  }
}

static GBytes *draw_text(PxwPlace place, const char *text, const PxwEnvironment *arguments,
                         GError **error)
{
  const PxwFlow *flow = place.flow;
  PxwValue size = pxw_environment_get(arguments, "size");
  if (pxw_value_varies(flow, size)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("'size' cannot depend on 'time', 'frame' or a measurement; to zoom over time, "
                  "use the scale of a transform"));
    return NULL;
  }
  const PxwLettering lettering = {
      .text = text,
      .font = pxw_environment_get(arguments, "font").text,
      .size = pxw_term_value(flow->terms, pxw_pin(flow, size.terms[0], "size", place.node)),
      .align = pxw_term_value(flow->terms, pxw_environment_get(arguments, "align").terms[0]) / 2,
  };
  return pxw_lettering_draw(&lettering, error);
}

static gboolean add_lettering(PxwPlace place, PxwStep *step, const PxwEnvironment *arguments,
                              GError **error)
{
  for (guint i = 0; i < step->type->params->len; i++) {
    if (!g_array_index(step->type->params, PxwParam, i).lettering)
      continue;
    GBytes *floats = draw_text(place, step->settings[i].text, arguments, error);
    if (!floats) {
      g_prefix_error(error, _("in '%s', "), place.node);
      return FALSE;
    }
    pxw_arena_keep(place.flow->arena, floats, (GDestroyNotify)g_bytes_unref);
    step->tables[step->n_tables++] = table_of_floats(place.flow, &step->settings[i], floats);
  }
  return TRUE;
}

static gboolean check_requirements(PxwPlace place, const PxwNodeType *type,
                                   const PxwEnvironment *arguments, GError **error)
{
  for (guint i = 0; i < type->requirements->len; i++) {
    const PxwDerived *requirement = &g_array_index(type->requirements, PxwDerived, i);
    PxwTerm condition = pxw_evaluate_number(arguments, requirement->value);
    PxwTermFacts holds = pxw_term_facts(place.flow->terms, condition);
    pxw_require(place.flow, condition, requirement->name, place.node);
    if (holds.timed || holds.measured)
      g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                  _("in '%s', %s, so it cannot depend on 'time', 'frame' or a measurement"),
                  place.node, requirement->name);
    else if (holds.value == 0)
      g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH, _("in '%s', %s"), place.node,
                  requirement->name);
    else
      continue;
    return FALSE;
  }
  return TRUE;
}

/* The host must know all that decides how much memory and how many launches a step takes. */
static gboolean check_extents(const PxwFlow *flow, const PxwStep *step, GError **error)
{
  const PxwTerm extents[] = {step->width, step->height, step->reach_x, step->reach_y,
                             step->taps,  step->work_x, step->work_y,  step->phases};
  gboolean measured = pxw_step_has_host_pass(step) && step->measures->len > 0;
  for (guint i = 0; i < G_N_ELEMENTS(extents); i++)
    measured |= pxw_term_facts(flow->terms, extents[i]).measured;
  for (guint i = 0; i < step->n_tables; i++) {
    const PxwSetting *list = step->tables[i].list;
    measured |= pxw_term_facts(flow->terms, step->tables[i].length).measured;
    for (guint k = 0; list && k < list->n_terms; k++)
      measured |= pxw_term_facts(flow->terms, list->terms[k]).measured;
  }
  const char *node = step->nodes->pdata[0];
  PxwTermFacts phases = pxw_term_facts(flow->terms, step->phases);
  if (measured)
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("a measurement cannot set a size, a reach or a long list, as it would for '%s': "
                  "it never leaves the device"),
                node);
  else if (phases.timed || phases.value > MAX_PHASES)
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("'%s' must have the same number of phases in every frame, and at most %d"), node,
                MAX_PHASES);
  else
    return TRUE;
  return FALSE;
}

gboolean pxw_check_step_size(const PxwFlow *flow, const PxwStep *step, GError **error)
{
  if (!check_extents(flow, step, error))
    return FALSE;
  PxwTermFacts width = pxw_term_facts(flow->terms, step->width);
  PxwTermFacts height = pxw_term_facts(flow->terms, step->height);
  const char *node = step->nodes->pdata[0];
  if (fmin(width.value, height.value) < 1 || fmax(width.value, height.value) > PXW_MAX_SIDE) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("'%s' would be %.0fx%.0f pixels; a side must be from 1 to %d"), node, width.value,
                height.value, PXW_MAX_SIDE);
    return FALSE;
  }
  pxw_require_sound_size(flow, step);
  return TRUE;
}

/* A size is checked only as it is in the first frame, so in later ones it is held to the limits. */
static PxwTerm side(const PxwEnvironment *arguments, const PxwExpr *expr)
{
  PxwTerms *terms = arguments->flow->terms;
  PxwTerm length = whole_number(arguments, expr, 0);
  return pxw_term_facts(terms, length).timed ? pxw_term_clamp(terms, length, 1, PXW_MAX_SIDE)
                                             : length;
}

static void set_size(PxwFlow *flow, PxwStep *step, const PxwEnvironment *arguments)
{
  if (step->type->width) {
    step->width = side(arguments, step->type->width);
    step->height = side(arguments, step->type->height);
  } else if (step->n_inputs > 0 && step->inputs[0]) {
    step->width = step->inputs[0]->width;
    step->height = step->inputs[0]->height;
  } else {
    step->width = pxw_default_side(flow, TRUE);
    step->height = pxw_default_side(flow, FALSE);
  }
}

static PxwStep *add_reduction(PxwPlace place, PxwStep *pixels, const PxwEnvironment *arguments)
{
  PxwFlow *flow = place.flow;
  PxwStep *step = pxw_flow_add_step(flow, PXW_STEP_REDUCTION, place.name, place.node, 1);
  pixels->name = pxw_arena_printf(flow->arena, "%s/each", place.name);
  step->inputs[0] = pixels;
  step->height = pxw_term_constant(flow->terms, 1);
  step->width = pixels->type->bins ? whole_number(arguments, pixels->type->bins, 1) : step->height;
  return step;
}

PxwStep *pxw_instantiate(PxwPlace place, const PxwNodeType *type, PxwEnvironment *arguments,
                         GError **error)
{
  PxwFlow *flow = place.flow;
  PxwNodeKind form = type->kind == PXW_NODE_REDUCTION ? pxw_node_type_find_form(type) : type->kind;
  PxwStepKind kind = form == PXW_NODE_STENCIL  ? PXW_STEP_STENCIL
                     : form == PXW_NODE_GATHER ? PXW_STEP_GATHER
                     : form == PXW_NODE_PASS   ? PXW_STEP_PASS
                                               : PXW_STEP_POINT;
  PxwStep *step = pxw_flow_add_step(flow, kind, place.name, place.node, type->inputs->len);
  step->type = type;
  for (guint i = 0; i < step->n_inputs; i++) {
    const PxwInput *input = &g_array_index(type->inputs, PxwInput, i);
    step->inputs[i] = pxw_environment_get(arguments, input->name).step;
    if (!step->inputs[i] && !input->optional) {
      g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                  _("nothing is wired to the input '%s' of '%s'"), input->name, place.name);
      return NULL;
    }
  }
  set_numbers(flow, step, arguments);
  step->phases = pxw_pin(flow, step->phases, "phases", place.node);
  if (!check_requirements(place, type, arguments, error) ||
      !add_lettering(place, step, arguments, error))
    return NULL;
  set_size(flow, step, arguments);
  step->keeps_opaque = !flow->options->no_fuse && pxw_surely_holds(arguments, type->opaque_if);
  for (guint i = 0; i < step->n_settings; i++)
    for (guint k = 0; k < step->settings[i].n_terms; k++)
      pxw_term_collect_sources(flow->terms, step->settings[i].terms[k], step->measures);
  if (!pxw_check_step_size(flow, step, error))
    return NULL;
  if (type->kind != PXW_NODE_REDUCTION)
    return step;
  step = add_reduction(place, step, arguments);
  return pxw_check_step_size(flow, step, error) ? step : NULL;
}
