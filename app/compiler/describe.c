#include "compiler/describe.h"

#include "compiler/emit.h"
#include "compiler/tiling.h"

#include <math.h>

static void add_reader(GPtrArray **readers, const PxwStep *read, PxwStep *reader)
{
  if (read && readers[read->index])
    g_ptr_array_add(readers[read->index], reader);
}

PxwDescriber pxw_describer_new(const PxwFlow *flow, PxwArena *arena)
{
  GPtrArray **readers = pxw_arena_alloc(flow->arena, GPtrArray *, flow->steps->len);
  for (guint i = 0; i < flow->steps->len; i++) {
    PxwStep *step = flow->steps->pdata[i];
    readers[i] = step->stored ? pxw_arena_pointers(flow->arena) : NULL;
    for (guint k = 0; k < step->n_inputs; k++)
      add_reader(readers, step->inputs[k], step);
    for (guint k = 0; k < step->measures->len; k++)
      add_reader(readers, step->measures->pdata[k], step);
  }
  return (PxwDescriber){arena, readers};
}

/* Copies of the names, in their order and each once. */
static GStrv keep_names(PxwArena *arena, const GPtrArray *names)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < names->len; i++)
    if (g_hash_table_add(seen, names->pdata[i]))
      g_strv_builder_add(builder, names->pdata[i]);
  return pxw_arena_keep(arena, g_strv_builder_end(builder), (GDestroyNotify)g_strfreev);
}

/* `steps` may be NULL. */
static GStrv list_nodes(PxwArena *arena, const GPtrArray *steps)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; steps && i < steps->len; i++)
    g_ptr_array_extend(names, ((const PxwStep *)steps->pdata[i])->nodes, NULL, NULL);
  return keep_names(arena, names);
}

static GStrv list_steps(PxwArena *arena, const GPtrArray *steps)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < steps->len; i++) {
    const PxwStep *step = steps->pdata[i];
    for (guint k = 0; step->folded && k < step->folded->len; k++)
      g_ptr_array_add(names, (gpointer)((const PxwStep *)step->folded->pdata[k])->name);
    g_ptr_array_add(names, (gpointer)step->name);
  }
  return keep_names(arena, names);
}

/* Of one pass over the picture in a slot; 0 if it holds no picture. */
static double count_bytes(const PxwFlow *flow, const PxwSlot *slot)
{
  const PxwStep *step = slot->step;
  switch (slot->kind) {
  case PXW_SLOT_PLANE: {
    int width = (int)fmin(pxw_term_value(flow->terms, step->width), G_MAXINT);
    int height = (int)fmin(pxw_term_value(flow->terms, step->height), G_MAXINT);
    return (double)pxw_format_row_bytes(&step->format, slot->plane, width) *
           pxw_format_count_rows(&step->format, slot->plane, height);
  }
  case PXW_SLOT_STORED:
    return pxw_step_count_pixels(flow, step) * pxw_step_count_channels(step) * sizeof(float);
  case PXW_SLOT_RING:
    return pxw_step_count_pixels(flow, step) * PXW_RING_CHANNELS * sizeof(float);
  default:
    return 0;
  }
}

static void count_traffic(const PxwWriter *writer, PxwKernelInfo *info)
{
  const GArray *slots = writer->main.slots;
  for (guint i = 0; i < slots->len; i++) {
    const PxwSlot *slot = &g_array_index(slots, PxwSlot, i);
    /* An input that is stored is both a sink and read from its frame. */
    gboolean written = g_ptr_array_find(writer->kernel->sinks, slot->step, NULL) &&
                       (slot->kind == PXW_SLOT_STORED || slot->step->kind == PXW_STEP_OUTPUT);
    *(written ? &info->bytes_written : &info->bytes_read) +=
        (gint64)count_bytes(writer->flow, slot);
  }
}

static void add_listing(PxwArena *arena, const PxwWriter *writer, PxwKernelInfo *info)
{
  PxwWriter *second =
      pxw_writer_new(writer->arena, writer->flow, writer->kernel, writer->flow->options->listing);
  info->line_nodes = pxw_arena_keep(arena, g_ptr_array_new_with_free_func(g_free),
                                    (GDestroyNotify)g_ptr_array_unref);
  info->source = pxw_arena_keep(arena, pxw_emit_program(second, info->line_nodes), g_free);
}

PxwKernelInfo *pxw_describe_kernel(const PxwDescriber *describer, const PxwWriter *writer,
                                   guint index, int program)
{
  PxwArena *arena = describer->arena;
  const PxwFlow *flow = writer->flow;
  const PxwKernel *kernel = writer->kernel;
  const PxwStep *sink = kernel->sinks->pdata[0];
  PxwKernelInfo *info = pxw_arena_alloc(arena, PxwKernelInfo, 1);
  *info = (PxwKernelInfo){
      .name = pxw_arena_keep(arena, g_strdup_printf("kernel_%u", index + 1), g_free),
      .nodes = list_nodes(arena, kernel->steps),
      .steps = list_steps(arena, kernel->steps),
      .reason = pxw_arena_strdup(arena, kernel->reason),
      .shape = pxw_arena_keep(arena, pxw_describe_shape(flow, kernel, TRUE), g_free),
      .stores = list_nodes(arena, sink->stored ? kernel->sinks : NULL),
      .readers = list_nodes(arena, describer->readers[sink->index]),
      .work_groups = (gint64)(pxw_term_value(flow->terms, pxw_count_groups(flow, kernel, 0)) *
                              pxw_term_value(flow->terms, pxw_count_groups(flow, kernel, 1))),
      .group_size = kernel->group_size,
      .program = program,
  };
  count_traffic(writer, info);
  if (flow->options->listing != PXW_LISTING_NONE)
    add_listing(arena, writer, info);
  return info;
}
