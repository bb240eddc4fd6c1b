#include "compiler/delays.h"

#include "catalog/catalog.h"
#include "compiler/open.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

static PxwStep *choose(PxwPlace place, PxwStep *past, PxwStep *initial, PxwTerm ready,
                       GError **error)
{
  PxwFlow *flow = place.flow;
  PxwEnvironment *arguments = pxw_environment_new(flow, NULL);
  pxw_environment_set(arguments, "past", (PxwValue){.step = past});
  pxw_environment_set(arguments, "initial", (PxwValue){.step = initial});
  pxw_environment_set(arguments, "ready", pxw_value_of_term(flow, ready));
  pxw_environment_set(arguments, "has_initial",
                      pxw_value_of_term(flow, pxw_term_constant(flow->terms, initial != NULL)));
  return pxw_instantiate(place, pxw_catalog_find("past_or_initial"), arguments, error);
}

PxwStep *pxw_recall(PxwPlace place, const PxwStep *model, PxwStep *initial, PxwTerm frames,
                    PxwRing **ring, GError **error)
{
  PxwFlow *flow = place.flow;
  PxwTerms *terms = flow->terms;
  frames = pxw_pin(flow, frames, "frames", place.node);
  if (!pxw_term_is_fixed(terms, frames)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("the frames of '%s' cannot depend on 'time', 'frame' or a measurement"),
                place.node);
    return NULL;
  }
  PxwStep *past = pxw_flow_add_step(
      flow, PXW_STEP_INPUT, pxw_arena_printf(flow->arena, "%s/past", place.name), place.node, 0);
  past->width = model->width;
  past->height = model->height;
  past->ring = *ring = pxw_arena_alloc(flow->arena, PxwRing, 1);
  **ring = (PxwRing){.past = past, .frames = (int)pxw_term_value(terms, frames), .buffer = -1};
  PxwTerm ready = pxw_term_binary(terms, PXW_FORMULA_LESS_EQUAL, frames,
                                  pxw_term_clock(terms, PXW_FORMULA_AGE));
  return choose(place, past, initial, ready, error);
}

PxwStep *pxw_fit_to_ring(PxwFlow *flow, const PxwRing *ring, PxwStep *picture, GError **error)
{
  PxwStep *past = ring->past;
  if (pxw_steps_match_size(flow, past, picture))
    return picture;
  PxwPlace place = {flow, pxw_arena_printf(flow->arena, "%s/fitted", past->name),
                    past->nodes->pdata[0]};
  return choose(place, past, picture, PXW_TERM_ZERO, error);
}

void pxw_remember(PxwFlow *flow, const PxwRing *ring, PxwStep *picture)
{
  const PxwStep *past = ring->past;
  PxwStep *step =
      pxw_flow_add_step(flow, PXW_STEP_OUTPUT, pxw_arena_printf(flow->arena, "%s/next", past->name),
                        past->nodes->pdata[0], 1);
  step->inputs[0] = picture;
  step->width = past->width;
  step->height = past->height;
  step->ring = past->ring;
}

/* With one place more than frames, the place being written is never the one being read. */
PxwTerm pxw_ring_row(PxwFlow *flow, const PxwStep *step)
{
  PxwTerms *terms = flow->terms;
  PxwTerm age = pxw_term_with(terms, PXW_FORMULA_ADD, pxw_term_clock(terms, PXW_FORMULA_AGE),
                              step->kind == PXW_STEP_INPUT);
  PxwTerm place = pxw_term_with(terms, PXW_FORMULA_FMOD, age, step->ring->frames + 1);
  return pxw_term_binary(
      terms, PXW_FORMULA_MULTIPLY, place,
      pxw_term_with(terms, PXW_FORMULA_MULTIPLY, step->height, PXW_RING_CHANNELS));
}
