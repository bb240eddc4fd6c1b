#include "compiler/assemble.h"

#include "compiler/describe.h"
#include "compiler/emit.h"
#include "compiler/open.h"
#include "compiler/tiling.h"

#include <math.h>

/* So many of the idle buffers are weighed for a picture, as a wide graph can have thousands. */
#define MAX_CANDIDATES 64

typedef struct {
  PxwFlow *flow;
  PxwArena *arena;
  GArray *buffers, *launches;
  GPtrArray *programs;
  GHashTable *program_numbers; /* source -> index */
  GArray *idle;                /* of int: buffers of stored pictures that no one needs any more */
  PxwTerm phase;               /* of the launch being added */
  guint *last_kernels;         /* by step: the last kernel that reads it */
} Assembler;

static gpointer copy_array(PxwArena *arena, gconstpointer data, gsize count, gsize size)
{
  return pxw_arena_keep(arena, g_memdup2(data, count * size), g_free);
}

static int add_buffer(Assembler *self, PxwPlanBuffer buffer)
{
  buffer.values = copy_array(self->arena, buffer.values, buffer.n_values, sizeof(int));
  g_array_append_val(self->buffers, buffer);
  return (int)self->buffers->len - 1;
}

/* Takes the idle buffer nearest in size, which grows if it must. */
static int claim_buffer(Assembler *self, const PxwStep *step)
{
  PxwTerms *terms = self->flow->terms;
  PxwTerm row = pxw_term_with(terms, PXW_FORMULA_MULTIPLY, pxw_stored_stride(self->flow, step),
                              pxw_step_count_channels(step) / 4.0);
  PxwTerm rows = pxw_term_with(terms, PXW_FORMULA_ADD, step->height,
                               step->kind == PXW_STEP_PASS); /* SPARE_ROW in kernels/canvas.cl */
  PxwTerm length = pxw_term_binary(terms, PXW_FORMULA_MULTIPLY, row, rows);
  if (self->idle->len == 0)
    return add_buffer(self, (PxwPlanBuffer){.length = length});

  guint best = self->idle->len - MIN(self->idle->len, MAX_CANDIDATES);
  double least = INFINITY;
  for (guint i = best; i < self->idle->len; i++) {
    const PxwPlanBuffer *buffer =
        &g_array_index(self->buffers, PxwPlanBuffer, g_array_index(self->idle, int, i));
    double misfit = fabs(pxw_term_value(terms, buffer->length) - pxw_term_value(terms, length));
    best = misfit < least ? i : best;
    least = fmin(misfit, least);
  }
  int index = g_array_index(self->idle, int, best);
  g_array_remove_index_fast(self->idle, best);
  PxwPlanBuffer *buffer = &g_array_index(self->buffers, PxwPlanBuffer, index);
  buffer->length = pxw_term_binary(terms, PXW_FORMULA_MAX, buffer->length, length);
  return index;
}

static guint *find_last_kernels(const PxwFlow *flow)
{
  guint *last = pxw_arena_alloc(flow->arena, guint, flow->steps->len);
  for (guint i = 0; i < flow->kernels->len; i++) {
    const PxwKernel *kernel = flow->kernels->pdata[i];
    for (guint k = 0; k < kernel->steps->len; k++) {
      const PxwStep *step = kernel->steps->pdata[k];
      for (guint n = 0; n < step->n_inputs; n++)
        if (step->inputs[n])
          last[step->inputs[n]->index] = i;
      for (guint n = 0; n < step->measures->len; n++)
        last[((const PxwStep *)step->measures->pdata[n])->index] = i;
    }
  }
  return last;
}

/* `owned` maps the kernel's tables, and NULL for its numbers, to their buffers. */
static int own_buffer(Assembler *self, const PxwWriter *writer, const PxwTable *table,
                      GHashTable *owned)
{
  gpointer known;
  if (g_hash_table_lookup_extended(owned, table, NULL, &known))
    return GPOINTER_TO_INT(known);
  static const int zero = PXW_TERM_ZERO;
  PxwPlanBuffer buffer = {.lasting = TRUE};
  if (!table) {
    buffer.values = (const int *)writer->numbers->data;
    buffer.n_values = (int)writer->numbers->len;
  } else if (table->file) {
    pxw_arena_keep(self->arena, g_bytes_ref(table->file), (GDestroyNotify)g_bytes_unref);
    buffer.data = g_bytes_get_data(table->file, NULL);
  } else if (table->list) {
    buffer.values = table->list->n_terms ? table->list->terms : &zero;
    buffer.n_values = (int)MAX(table->list->n_terms, 1);
  }
  buffer.length = table ? table->length : pxw_term_constant(self->flow->terms, buffer.n_values);
  int index = add_buffer(self, buffer);
  g_hash_table_insert(owned, (gpointer)table, GINT_TO_POINTER(index));
  return index;
}

/* The name holds all that decides the layout, so that no other plan mistakes the contents. */
static int ring_buffer(Assembler *self, PxwRing *ring)
{
  PxwTerms *terms = self->flow->terms;
  const PxwStep *past = ring->past;
  if (ring->buffer < 0) {
    PxwTerm floats = pxw_term_binary(terms, PXW_FORMULA_MULTIPLY,
                                     pxw_stored_stride(self->flow, past), past->height);
    const char *name = pxw_arena_printf(self->arena, "%s %.0fx%.0fx%d", past->name,
                                        pxw_term_value(terms, past->width),
                                        pxw_term_value(terms, past->height), ring->frames);
    ring->buffer =
        add_buffer(self, (PxwPlanBuffer){.length = pxw_term_with(terms, PXW_FORMULA_MULTIPLY,
                                                                 floats, ring->frames + 1),
                                         .history = name,
                                         .history_width = past->width});
  }
  return ring->buffer;
}

static PxwPlanArgument resolve(Assembler *self, const PxwWriter *writer, const PxwSlot *slot,
                               GHashTable *owned)
{
  switch (slot->kind) {
  case PXW_SLOT_PLANE:
    return (PxwPlanArgument){PXW_ARGUMENT_PLANE, slot->step->frame, slot->plane};
  case PXW_SLOT_STRIDE:
    return (PxwPlanArgument){PXW_ARGUMENT_STRIDE, slot->step->frame, slot->plane};
  case PXW_SLOT_STORED:
    return (PxwPlanArgument){PXW_ARGUMENT_BUFFER, slot->step->buffer};
  case PXW_SLOT_RING:
    return (PxwPlanArgument){PXW_ARGUMENT_BUFFER, ring_buffer(self, slot->step->ring)};
  case PXW_SLOT_PHASE:
    return (PxwPlanArgument){PXW_ARGUMENT_INT, self->phase};
  case PXW_SLOT_INT:
    return (PxwPlanArgument){PXW_ARGUMENT_INT, slot->term};
  default:
    return (PxwPlanArgument){PXW_ARGUMENT_BUFFER, own_buffer(self, writer, slot->table, owned)};
  }
}

static void add_launch(Assembler *self, const PxwWriter *writer, const PxwFunction *function,
                       GHashTable *owned, PxwPlanLaunch launch)
{
  PxwPlanArgument *arguments = pxw_arena_alloc(self->arena, PxwPlanArgument, function->slots->len);
  for (guint i = 0; i < function->slots->len; i++)
    arguments[i] = resolve(self, writer, &g_array_index(function->slots, PxwSlot, i), owned);
  launch.arguments = arguments;
  launch.n_arguments = (int)function->slots->len;
  launch.group_size[1] = 1;
  g_array_append_val(self->launches, launch);
}

static void add_launches(Assembler *self, const PxwWriter *writer, int program, int number)
{
  PxwTerms *terms = self->flow->terms;
  const PxwTarget *target = writer->target;
  const PxwKernel *kernel = writer->kernel;
  const PxwStep *sink = kernel->sinks->pdata[0];
  PxwTerm one = pxw_term_constant(terms, 1);
  g_autoptr(GHashTable) owned = g_hash_table_new(NULL, NULL);
  if (writer->setup.slots->len > 0)
    add_launch(
        self, writer, &writer->setup, owned,
        (PxwPlanLaunch){program, PXW_SETUP_ENTRY,
                        .groups = {pxw_term_constant(terms, pxw_setup_count_groups(target)), one},
                        .group_size = {pxw_setup_group_size(target)},
                        .on_change = !writer->setup_every_frame, .kernel = number});
  PxwPlanLaunch launch = {
      program, PXW_MAIN_ENTRY,
      .groups = {pxw_count_groups(self->flow, kernel, 0), pxw_count_groups(self->flow, kernel, 1)},
      .group_size = {kernel->group_size}, .kernel = number};
  for (int phase = 0; phase < MAX(1, (int)pxw_term_value(terms, sink->phases)); phase++) {
    self->phase = pxw_term_constant(terms, phase);
    add_launch(self, writer, &writer->main, owned, launch);
  }
  if (writer->finish.slots->len > 0) {
    launch.entry = PXW_FINISH_ENTRY;
    launch.groups[0] = pxw_finish_count_groups(self->flow, kernel);
    launch.groups[1] = one;
    add_launch(self, writer, &writer->finish, owned, launch);
  }
}

static void add_host_pass(Assembler *self, const PxwStep *step, int number)
{
  PxwArena *arena = self->arena;
  const PxwNodeType *type = step->type;
  int *parameters = pxw_arena_alloc(arena, int, type->params->len);
  for (guint i = 0; i < type->params->len; i++)
    parameters[i] = step->settings[i].n_terms > 0 ? step->settings[i].terms[0] : PXW_TERM_ZERO;
  PxwPlanHostPass *pass = pxw_arena_alloc(arena, PxwPlanHostPass, 1);
  *pass = (PxwPlanHostPass){
      .node = pxw_arena_strdup(arena, step->nodes->pdata[0]),
      .library = pxw_arena_strdup(arena, type->library),
      .routine = pxw_arena_strdup(arena, type->routine),
      .buffer = step->buffer,
      .width = step->width,
      .height = step->height,
      .stride = pxw_stored_stride(self->flow, step),
      .channels = pxw_step_count_channels(step),
      .parameters = parameters,
      .n_parameters = (int)type->params->len,
  };
  PxwPlanLaunch launch = {.program = -1, .kernel = number, .host_pass = pass};
  g_array_append_val(self->launches, launch);
}

/* Takes `source`. */
static int add_program(Assembler *self, char *source)
{
  gpointer known;
  if (g_hash_table_lookup_extended(self->program_numbers, source, NULL, &known)) {
    g_free(source);
    return GPOINTER_TO_INT(known);
  }
  g_hash_table_insert(self->program_numbers, source, GINT_TO_POINTER(self->programs->len));
  g_ptr_array_add(self->programs, pxw_arena_keep(self->arena, source, g_free));
  return (int)self->programs->len - 1;
}

static void release_buffers(Assembler *self, const PxwFunction *function, guint kernel)
{
  for (guint i = 0; i < function->slots->len; i++) {
    const PxwSlot *slot = &g_array_index(function->slots, PxwSlot, i);
    if (slot->kind == PXW_SLOT_STORED && self->last_kernels[slot->step->index] == kernel) {
      g_array_append_val(self->idle, slot->step->buffer);
      self->last_kernels[slot->step->index] = G_MAXUINT;
    }
  }
}

static PxwKernelInfo *add_kernel(Assembler *self, const PxwDescriber *describer, guint number)
{
  const PxwKernel *kernel = self->flow->kernels->pdata[number];
  g_autoptr(PxwArena) scratch = pxw_arena_new();
  PxwWriter *writer = pxw_writer_new(scratch, self->flow, kernel, PXW_LISTING_NONE);
  int program = add_program(self, pxw_emit_program(writer, NULL));

  PxwStep *sink = kernel->sinks->pdata[0];
  if (sink->stored)
    sink->buffer = claim_buffer(self, sink);
  add_launches(self, writer, program, (int)number);
  if (pxw_step_has_host_pass(sink))
    add_host_pass(self, sink, (int)number);
  release_buffers(self, &writer->main, number);
  release_buffers(self, &writer->setup, number);
  return pxw_describe_kernel(describer, writer, number, program);
}

static PxwPlanFrame *list_frames(const Assembler *self)
{
  const PxwCompileOptions *options = self->flow->options;
  PxwPlanFrame *frames =
      pxw_arena_alloc(self->arena, PxwPlanFrame, options->n_inputs + options->n_outputs);
  for (guint i = 0; i < options->n_inputs; i++) {
    const PxwCompileInput *input = &options->inputs[i];
    frames[i] =
        (PxwPlanFrame){pxw_arena_strdup(self->arena, input->node), input->format,
                       pxw_input_side(self->flow, i, TRUE), pxw_input_side(self->flow, i, FALSE)};
  }
  for (guint i = 0; i < options->n_outputs; i++) {
    const PxwStep *step = pxw_flow_get_output(self->flow, i);
    frames[step->frame] = (PxwPlanFrame){pxw_arena_strdup(self->arena, options->outputs[i].node),
                                         step->format, step->width, step->height};
  }
  return frames;
}

PxwPlan pxw_assemble(PxwFlow *flow, PxwArena *arena, GPtrArray *infos)
{
  Assembler self = {flow,
                    arena,
                    pxw_arena_array(arena, sizeof(PxwPlanBuffer)),
                    pxw_arena_array(arena, sizeof(PxwPlanLaunch)),
                    pxw_arena_pointers(arena),
                    pxw_arena_dictionary(flow->arena),
                    pxw_arena_array(flow->arena, sizeof(int)),
                    .last_kernels = find_last_kernels(flow)};
  const PxwDescriber describer = pxw_describer_new(flow, arena);
  for (guint i = 0; i < flow->kernels->len; i++)
    g_ptr_array_add(infos, add_kernel(&self, &describer, i));
  const PxwPlanFrame *frames = list_frames(&self);
  const GArray *formulas = pxw_terms_get_formulas(flow->terms);
  PxwPlan plan = {
      .gpu_shape = flow->options->target.gpu_shape,
      .formulas = copy_array(arena, formulas->data, formulas->len, sizeof(PxwFormula)),
      .n_formulas = (int)formulas->len,
      .programs = (const char *const *)self.programs->pdata,
      .n_programs = (int)self.programs->len,
      .frames = frames,
      .n_inputs = (int)flow->options->n_inputs,
      .n_outputs = (int)flow->options->n_outputs,
      .buffers = (const PxwPlanBuffer *)self.buffers->data,
      .n_buffers = (int)self.buffers->len,
      .launches = (const PxwPlanLaunch *)self.launches->data,
      .n_launches = (int)self.launches->len,
  };
  pxw_open_fill_plan(flow, arena, &plan);
  return plan;
}
