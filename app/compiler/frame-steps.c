#include "compiler/frame-steps.h"

#include "catalog/catalog.h"
#include "compiler/open.h"
#include "compiler/primaries.h"
#include "compiler/reduction.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

/* Library nodes, one after another. A failure is passed along as a NULL picture. */
typedef struct {
  PxwExpander *expander;
  PxwPlace place;
  PxwStep *picture;
  GError **error;
} Chain;

static PxwValue make_value(PxwFlow *flow, const double *numbers, guint count)
{
  PxwTerm *terms = pxw_arena_alloc(flow->arena, PxwTerm, count);
  for (guint i = 0; i < count; i++)
    terms[i] = pxw_term_constant(flow->terms, numbers[i]);
  return (PxwValue){.terms = terms, .n_terms = count};
}

/* `numbers` go to the node's parameters in their order, with as many for a list as it is long.
 * Those that are left keep their defaults. */
static PxwEnvironment *make_arguments(const Chain *chain, const PxwNodeType *type,
                                      const double *numbers, guint n_numbers)
{
  PxwFlow *flow = chain->place.flow;
  PxwEnvironment *arguments = pxw_environment_new(flow, NULL);
  for (guint i = 0; i < type->inputs->len; i++)
    pxw_environment_set(arguments, g_array_index(type->inputs, PxwInput, i).name,
                        (PxwValue){.step = i == 0 ? chain->picture : NULL});
  for (guint i = 0, used = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    guint count = param->type == PXW_PARAM_LIST ? param->length : 1;
    gboolean given = used < n_numbers;
    PxwValue value =
        given ? make_value(flow, numbers + used, count) : pxw_evaluate(arguments, param->fallback);
    if (!given && !pxw_value_conform(flow, param, &value, chain->error))
      return NULL;
    pxw_environment_set(arguments, param->name, value);
    used += count;
  }
  return arguments;
}

static void append_with(Chain *chain, const char *type_name, const double *numbers, guint n_numbers)
{
  if (!chain->picture)
    return;
  PxwPlace place = chain->place;
  PxwFlow *flow = place.flow;
  const PxwNodeType *type = pxw_catalog_find(type_name);
  place.name = pxw_arena_printf(flow->arena, "%s/%s", place.name, type_name);
  flow->open_nodes++;
  PxwEnvironment *arguments = make_arguments(chain, type, numbers, n_numbers);
  chain->picture =
      arguments ? pxw_expand_type(chain->expander, place, type, arguments, chain->error) : NULL;
  flow->open_nodes--;
}

static void append(Chain *chain, const char *type_name)
{
  append_with(chain, type_name, NULL, 0);
}

/* What the wires hold: the primaries of the main input, and its transfer to tell HDR by. */
static PxwFormat get_working_format(const PxwFlow *flow)
{
  const PxwCompileInput *main = pxw_find_main_frame(flow);
  if (!main || main->format.raw || pxw_primaries_are_xyz(&main->format.primaries))
    return (PxwFormat){0};
  return main->format;
}

static void decode_light(Chain *chain, const PxwFormat *format)
{
  PxwFormat working = get_working_format(chain->place.flow);
  double matrix[9];
  gboolean converts =
      !format->gray && pxw_primaries_find_matrix(&format->primaries, &working.primaries, matrix);
  if (format->transfer == PXW_TRANSFER_SDR && !converts)
    return;

  PxwStep *coded = chain->picture;
  if (format->transfer == PXW_TRANSFER_SDR)
    append(chain, "to_linear");
  else if (pxw_format_is_hdr(format))
    append(chain, format->transfer == PXW_TRANSFER_PQ ? "from_pq" : "from_hlg");
  if (converts)
    append_with(chain, "convert_primaries", matrix, G_N_ELEMENTS(matrix));
  append(chain, "to_srgb");
  if (chain->picture && !converts && format->transfer == working.transfer)
    chain->picture->coded = coded;
}

/* The size becomes a constant, as an input's is, so that later nodes get the same kernels. */
static void reduce(Chain *chain, const PxwCompileInput *input)
{
  PxwFlow *flow = chain->place.flow;
  append_with(chain, "reduce_input", &(double){flow->options->reduction}, 1);
  if (!chain->picture)
    return;
  chain->picture->width = pxw_term_constant(flow->terms, pxw_reduce_side(flow, input->width));
  chain->picture->height = pxw_term_constant(flow->terms, pxw_reduce_side(flow, input->height));
}

PxwStep *pxw_expand_input_frame(PxwExpander *self, PxwPlace place, int frame, GError **error)
{
  PxwFlow *flow = place.flow;
  const PxwCompileInput *input = &flow->options->inputs[frame];
  const PxwFormat *format = &input->format;
  PxwStep *step = pxw_flow_add_step(flow, PXW_STEP_INPUT, place.name, place.node, 0);
  step->frame = frame;
  step->format = *format;
  step->width = pxw_input_side(flow, frame, TRUE);
  step->height = pxw_input_side(flow, frame, FALSE);
  if (!pxw_check_step_size(flow, step, error))
    return NULL;

  Chain chain = {self, place, step, error};
  if (format->scan != PXW_SCAN_PROGRESSIVE)
    append_with(&chain, "deinterlace", &(double){format->scan == PXW_SCAN_BOTTOM_FIRST}, 1);
  if (flow->options->reduction > 1)
    reduce(&chain, input);
  if (format->orientation > 1)
    append_with(&chain, "turn_upright", &(double){format->orientation}, 1);
  if (!format->raw)
    decode_light(&chain, format);
  return chain.picture;
}

static const PxwStep *get_first_input(const PxwStep *step)
{
  return step->n_inputs > 0 ? step->inputs[0] : NULL;
}

static gboolean is_tone_mapped(const PxwStep *step)
{
  const PxwNodeType *tone_map = pxw_catalog_find("tone_map");
  while (step && step->type != tone_map)
    step = get_first_input(step);
  return step != NULL;
}

static void encode_light(Chain *chain, const PxwFormat *format)
{
  PxwFormat working = get_working_format(chain->place.flow);
  gboolean sdr = format->transfer == PXW_TRANSFER_SDR;
  gboolean compresses = sdr && pxw_format_is_hdr(&working) && !is_tone_mapped(chain->picture);
  double matrix[9];
  gboolean converts = pxw_primaries_find_matrix(&working.primaries, &format->primaries, matrix);
  if (sdr && (format->layout == PXW_LAYOUT_RGBAF || (!converts && !compresses)))
    return;
  /* The curves clip codes that lie outside the gamut, which a pass-through must keep. */
  if (chain->picture->coded && !converts && format->transfer == working.transfer) {
    chain->picture = chain->picture->coded;
    return;
  }

  append(chain, "to_linear");
  if (converts)
    append_with(chain, "convert_primaries", matrix, G_N_ELEMENTS(matrix));
  if (compresses)
    append(chain, "compress_highlights");
  if (sdr)
    append(chain, "to_srgb");
  else if (pxw_format_is_hdr(format))
    append(chain, format->transfer == PXW_TRANSFER_PQ ? "to_pq" : "to_hlg");
}

static gboolean needs_fitting(const PxwFlow *flow, const PxwStep *picture, const PxwFormat *format)
{
  gboolean is_band = flow->options->full_height > 0;
  return format->fit_width > 0 && !is_band &&
         (pxw_term_value(flow->terms, picture->width) != format->fit_width ||
          pxw_term_value(flow->terms, picture->height) != format->fit_height);
}

static void append_finish(Chain *chain, const PxwFinish *finish)
{
  const PxwNodeType *type = pxw_catalog_find(finish->type);
  if (type && type->inputs->len > 0 && type->outputs->len > 0 && type->kind != PXW_NODE_DELAY &&
      type->kind != PXW_NODE_REPEAT && type->kind != PXW_NODE_EITHER &&
      !g_array_index(type->outputs, PxwOutput, 0).number) {
    append_with(chain, finish->type, finish->values, finish->n_values);
    return;
  }
  g_set_error(chain->error, PXW_ERROR, PXW_ERROR_USAGE, _("'%s' does not give a picture"),
              finish->type);
  chain->picture = NULL;
}

PxwStep *pxw_prepare_output(PxwExpander *self, PxwPlace place, PxwStep *picture,
                            const PxwFormat *format, GError **error)
{
  Chain chain = {self, place, picture, error};
  if (place.flow->options->finish.type)
    append_finish(&chain, &place.flow->options->finish);
  if (chain.picture && needs_fitting(place.flow, chain.picture, format))
    append_with(&chain, "letterbox", (const double[]){format->fit_width, format->fit_height}, 2);
  if (chain.picture && !format->raw)
    encode_light(&chain, format);
  return chain.picture;
}

gboolean pxw_step_is_turned(const PxwFlow *flow, const PxwStep *step)
{
  const PxwNodeType *turn = pxw_catalog_find("turn_upright");
  gboolean turned = FALSE;
  for (; step; step = get_first_input(step)) {
    if (step->type == turn)
      turned ^= pxw_term_value(flow->terms, pxw_step_find_setting(step, "swap")->terms[0]) != 0;
    else if (step->kind == PXW_STEP_INPUT)
      turned ^= pxw_format_turns_sideways(&step->format); /* that turn is not the graph's */
  }
  return turned;
}
