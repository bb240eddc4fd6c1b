#include "compiler/expand-statement.h"

#include "compiler/delays.h"
#include "compiler/frame-steps.h"
#include "compiler/open.h"
#include "compiler/reduction.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_NODES 500000
#define MAX_TEXT_MIB 128
#define MAX_NESTING 64

/* Looks ahead, so that a graph which explodes is refused before it takes time and memory. */
static gboolean check_room(const PxwExpander *self, double n_coming, GError **error)
{
  if (self->n_nodes + n_coming <= MAX_NODES)
    return TRUE;
  g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
              _("with its groups and repeats opened, the graph has more than %d nodes"), MAX_NODES);
  return FALSE;
}

/* Long names and expressions cost in every copy, however few nodes they make. */
static gboolean count_node(PxwExpander *self, PxwPlace place, gsize text_length, GError **error)
{
  self->n_nodes++;
  self->n_bytes += strlen(place.name) + text_length;
  if (self->n_bytes <= (gsize)MAX_TEXT_MIB << 20)
    return check_room(self, 0, error);
  g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
              _("with its groups and repeats opened, the graph is larger than the limit of %d MiB"),
              MAX_TEXT_MIB);
  return FALSE;
}

static gboolean bind_arguments(const PxwNode *node, const PxwEnvironment *scope,
                               PxwEnvironment *arguments, GError **error)
{
  const PxwNodeType *type = node->type;
  for (guint i = 0; i < type->inputs->len; i++) {
    gboolean known = node->inputs[i] && !(node->feedback && i == 0);
    PxwValue picture = {.step = known ? pxw_evaluate(scope, node->inputs[i]).step : NULL};
    pxw_environment_set(arguments, g_array_index(type->inputs, PxwInput, i).name, picture);
  }
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    PxwValue value = node->params[i] ? pxw_evaluate(scope, node->params[i])
                                     : pxw_evaluate(arguments, param->fallback);
    if (!param->or_empty)
      value = pxw_value_unless_empty(arguments, value, param->fallback);
    if (!pxw_value_conform(scope->flow, param, &value, error))
      return FALSE;
    pxw_environment_set(arguments, param->name, value);
  }
  return TRUE;
}

/* Gives a node its ports, from one value for each of its outputs. */
static PxwValue with_ports(PxwFlow *flow, const PxwNodeType *type, PxwValue *outputs)
{
  if (type->outputs->len == 0)
    return (PxwValue){0};
  PxwValue result = outputs[0];
  result.ports = pxw_arena_dictionary(flow->arena);
  for (guint i = 0; i < type->outputs->len; i++)
    g_hash_table_insert(result.ports, g_array_index(type->outputs, PxwOutput, i).name, &outputs[i]);
  return result;
}

static gboolean expand_group(PxwExpander *self, PxwPlace place, const PxwNodeType *type,
                             PxwEnvironment *scope, PxwValue *result, GError **error)
{
  PxwFlow *flow = self->flow;
  const PxwScope *body = pxw_graph_get_group_scope(flow->graph, type);
  if (!check_room(self, body->n_opened, error))
    return FALSE;
  if (++self->nesting > MAX_NESTING) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH, _("groups are nested more than %d deep"),
                MAX_NESTING);
    return FALSE;
  }
  for (guint i = 0; i < body->ordered->len; i++) {
    const PxwNode *node = body->ordered->pdata[i];
    PxwPlace inside = {flow,
                       pxw_arena_printf(flow->arena, "%s/%s", place.name, node->statement->name),
                       place.node};
    PxwValue value;
    if (!pxw_expand_statement(self, inside, node, scope, &value, error))
      return FALSE;
    pxw_environment_set(scope, node->statement->name, value);
  }
  self->nesting--;

  PxwValue *outputs = pxw_arena_alloc(flow->arena, PxwValue, type->outputs->len);
  for (guint i = 0; i < type->outputs->len; i++)
    outputs[i] = pxw_evaluate(scope, body->results[i]);
  *result = with_ports(flow, type, outputs);
  return TRUE;
}

static gboolean expand_enclosure(PxwExpander *self, PxwPlace place, const PxwNodeType *type,
                                 PxwEnvironment *scope, PxwValue *result, GError **error)
{
  PxwFlow *flow = self->flow;
  PxwTermFacts reach = pxw_term_facts(flow->terms, pxw_evaluate_number(scope, type->reach_y));
  guint first = flow->steps->len;
  flow->enclosures++;
  gboolean made = expand_group(self, place, type, scope, result, error);
  flow->enclosures--;
  if (made && result->step && result->step->index >= first)
    result->step->group_reach = (int)fmin(fmax(ceil(reach.high), 0), G_MAXINT / 2);
  return made;
}

static gboolean expand_code(PxwPlace place, const PxwNodeType *type, PxwEnvironment *arguments,
                            PxwValue *result, GError **error)
{
  PxwFlow *flow = place.flow;
  PxwValue *outputs = pxw_arena_alloc(flow->arena, PxwValue, type->outputs->len);
  outputs[0].step = pxw_instantiate(place, type, arguments, error);
  for (guint i = 1; i < type->outputs->len; i++)
    outputs[i] =
        pxw_value_of_term(flow, pxw_term_measure(flow->terms, outputs[0].step, (int)i - 1));
  *result = type->outputs->len > 1 ? with_ports(flow, type, outputs) : outputs[0];
  return result->step != NULL;
}

PxwStep *pxw_expand_type(PxwExpander *self, PxwPlace place, const PxwNodeType *type,
                         PxwEnvironment *arguments, GError **error)
{
  if (type->kind != PXW_NODE_GROUP)
    return pxw_instantiate(place, type, arguments, error);
  PxwValue result;
  return expand_group(self, place, type, arguments, &result, error) ? result.step : NULL;
}

/* Every picture that a bypassed node gives is its first input, and every number is 0. */
static PxwValue bypassed(PxwFlow *flow, const PxwNode *node, const PxwEnvironment *scope)
{
  const PxwNodeType *type = node->type;
  PxwValue picture = {.step = node->inputs[0] ? pxw_evaluate(scope, node->inputs[0]).step : NULL};
  if (type->kind == PXW_NODE_OUTPUT)
    return picture;
  PxwValue *outputs = pxw_arena_alloc(flow->arena, PxwValue, type->outputs->len);
  for (guint i = 0; i < type->outputs->len; i++)
    outputs[i] = g_array_index(type->outputs, PxwOutput, i).number
                     ? pxw_value_of_term(flow, PXW_TERM_ZERO)
                     : picture;
  return with_ports(flow, type, outputs);
}

static PxwStep *expand_input(PxwExpander *self, PxwPlace place, GError **error)
{
  gpointer index;
  if (g_hash_table_lookup_extended(self->inputs, place.name, NULL, &index))
    return pxw_expand_input_frame(self, place, GPOINTER_TO_INT(index), error);
  g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE, _("the input '%s' has no source"), place.name);
  return NULL;
}

/* Only the building blocks inside a library group may change size from frame to frame. */
static gboolean check_steady_size(PxwPlace place, const PxwStep *step, GError **error)
{
  if (!step || pxw_step_has_steady_size(place.flow, step))
    return TRUE;
  g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
              _("the size of '%s' cannot depend on 'time' or 'frame'; to zoom over time, use the "
                "scale of a transform"),
              place.node);
  return FALSE;
}

static PxwStep *expand_either(const PxwFlow *flow, const PxwNode *node, const PxwEnvironment *scope)
{
  gboolean special = pxw_surely_holds(scope, node->params[0]) ||
                     (flow->options->target.gpu_shape && pxw_surely_holds(scope, node->params[1]));
  return pxw_evaluate(scope, node->inputs[special && !flow->options->no_fuse ? 0 : 1]).step;
}

static PxwStep *expand_delay(PxwExpander *self, PxwPlace place, const PxwNode *node,
                             const PxwEnvironment *scope, const PxwEnvironment *arguments,
                             GError **error)
{
  PxwFlow *flow = self->flow;
  PxwStep *image = pxw_environment_get(arguments, "image").step,
          *initial = pxw_environment_get(arguments, "initial").step;
  PxwRing *ring = NULL;
  if (!image && !initial) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH, _("nothing is wired to '%s'"), place.name);
    return NULL;
  }
  PxwStep *past = pxw_recall(place, image ? image : initial, initial,
                             pxw_environment_get(arguments, "frames").terms[0], &ring, error);
  if (past) {
    g_array_append_val(self->memories, ((PxwMemory){ring, node->inputs[0], scope, image}));
    flow->lead_in = node->feedback || flow->lead_in < 0 ? -1 : flow->lead_in + ring->frames;
  }
  return past;
}

static gboolean expand_kind(PxwExpander *self, PxwPlace place, const PxwNode *node,
                            const PxwEnvironment *scope, PxwEnvironment *arguments,
                            PxwValue *result, GError **error)
{
  const PxwNodeType *type = node->type;
  if (type->kind == PXW_NODE_DELAY) {
    *result = (PxwValue){.step = expand_delay(self, place, node, scope, arguments, error)};
    return result->step != NULL;
  }
  gboolean made = type->kind != PXW_NODE_GROUP ? expand_code(place, type, arguments, result, error)
                  : type->reach_y ? expand_enclosure(self, place, type, arguments, result, error)
                                  : expand_group(self, place, type, arguments, result, error);
  return made && (type->internal || check_steady_size(place, result->step, error));
}

static gboolean expand_call(PxwExpander *self, PxwPlace place, const PxwNode *node,
                            const PxwEnvironment *scope, PxwEnvironment *arguments,
                            PxwValue *result, GError **error)
{
  PxwFlow *flow = self->flow;
  if (!pxw_call_reduces(flow, node->type))
    return expand_kind(self, place, node, scope, arguments, result, error);

  guint first = flow->steps->len;
  pxw_reduce_lengths(node->type, arguments);
  flow->open_nodes++;
  gboolean made = expand_kind(self, place, node, scope, arguments, result, error);
  flow->open_nodes--;
  flow->counts_pixels |= made && !pxw_call_scales(node->type, arguments, first);
  return made;
}

/* Rounds of point work fuse. Any other round ends its kernel, which all rounds then share. */
static void end_round(const PxwFlow *flow, guint first, PxwStep *result)
{
  for (guint i = first; i < flow->steps->len && result && result->index >= first; i++)
    result->ends_round |= !pxw_step_is_pointwise(flow->steps->pdata[i]);
}

static gboolean expand_rounds(PxwExpander *self, PxwPlace place, const PxwNode *node,
                              const PxwEnvironment *scope, const PxwEnvironment *arguments,
                              PxwValue *result, GError **error)
{
  PxwFlow *flow = self->flow;
  const PxwParam *param = &g_array_index(node->repeat->params, PxwParam,
                                         pxw_node_type_find_param(node->repeat, "times"));
  PxwValue times = pxw_evaluate(scope, node->times ? node->times : param->fallback);
  if (!pxw_value_conform(flow, param, &times, error))
    return FALSE;
  if (pxw_value_varies(flow, times)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("the times of '%s' cannot depend on 'time', 'frame' or a measurement"),
                place.node);
    return FALSE;
  }

  *result = bypassed(flow, node, scope);
  int count = (int)pxw_term_value(flow->terms, pxw_pin(flow, times.terms[0], "times", place.node));
  for (int round = 1; round <= count; round++) {
    guint first = flow->steps->len, n_before = self->n_nodes;
    PxwEnvironment *own = pxw_environment_copy(arguments);
    pxw_environment_set(own, g_array_index(node->type->inputs, PxwInput, 0).name,
                        (PxwValue){.step = result->step});
    PxwPlace inside = {flow, pxw_arena_printf(flow->arena, "%s/%d", place.name, round), place.node};
    if (!count_node(self, inside, 0, error) ||
        !expand_call(self, inside, node, scope, own, result, error) ||
        !check_room(self, (double)(count - round) * (self->n_nodes - n_before), error))
      return FALSE;
    if (round < count)
      end_round(flow, first, result->step);
  }
  return TRUE;
}

gboolean pxw_expand_statement(PxwExpander *self, PxwPlace place, const PxwNode *node,
                              PxwEnvironment *scope, PxwValue *result, GError **error)
{
  PxwFlow *flow = self->flow;
  const PxwStatement *statement = node->statement;
  const PxwNodeType *type = node->type;
  if (!count_node(self, place, statement->span.end - statement->span.start, error))
    return FALSE;

  if (statement->kind != PXW_STATEMENT_NODE) {
    *result = pxw_open_param(flow, statement, pxw_evaluate(scope, statement->value));
    PxwParam range = {.type = PXW_PARAM_FLOAT, .low = statement->low, .high = statement->high};
    return !statement->has_range || result->text || pxw_value_conform(flow, &range, result, error);
  }
  if (statement->bypass || type->kind == PXW_NODE_OUTPUT) {
    *result = bypassed(flow, node, scope);
    return TRUE;
  }
  if (type->kind == PXW_NODE_INPUT || type->kind == PXW_NODE_EITHER) {
    *result = (PxwValue){.step = type->kind == PXW_NODE_INPUT ? expand_input(self, place, error)
                                                              : expand_either(flow, node, scope)};
    return type->kind == PXW_NODE_EITHER || result->step;
  }

  PxwEnvironment *arguments =
      pxw_environment_new(flow, type->document == self->document ? self->params : NULL);
  if (!bind_arguments(node, scope, arguments, error))
    return FALSE;
  if (node->repeat)
    return expand_rounds(self, place, node, scope, arguments, result, error);
  return expand_call(self, place, node, scope, arguments, result, error);
}
