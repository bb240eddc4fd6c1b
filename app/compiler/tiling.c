#include "compiler/tiling.h"

#include "compiler/list.h"

/* Rings stay within the second-level cache, and well within a worker thread's stack. */
#define CPU_TILE_BYTES (400 * 1024)
#define CPU_FAST_BYTES (96 * 1024)
/* Above the smaller figure, too few work-groups fit on a compute unit to hide memory's latency. */
#define GPU_TILE_BYTES (47 * 1024)
#define GPU_FAST_BYTES (26 * 1024)
/* What a work-group needs to join or count its pixels. */
#define REDUCTION_FLOATS 1024

int pxw_halo_alignment(const PxwTarget *target)
{
  return target->gpu_shape ? 4 : 8;
}

gboolean pxw_stage_runs_across(const PxwStage *stage)
{
  /* Gathers, and stencils that look down, do best when neighboring work-items read neighboring
   * pixels. Where nothing else counts, the last stage moves 16 bytes at a time. */
  return !stage->reads_down && (stage->reads_across || (!stage->step && !stage->gathers));
}

int pxw_stage_columns(const PxwTarget *target, const PxwKernel *kernel, const PxwStage *stage)
{
  int columns = kernel->tile_width + 2 * stage->halo_x;
  /* An odd number of cache lines keeps the rows of a ring from evicting each other. */
  return target->gpu_shape ? columns : (((columns + 15) / 16) | 1) * 16;
}

int pxw_stage_rows(const PxwTarget *target, const PxwKernel *kernel, const PxwStage *stage)
{
  return target->gpu_shape ? kernel->tile_height + 2 * stage->halo_y
                           : stage->halo_y + stage->lag + 1;
}

double pxw_stage_overlap(const PxwKernel *kernel, const PxwStage *stage)
{
  return (1 + 2.0 * stage->halo_x / kernel->tile_width) *
         (1 + 2.0 * stage->halo_y / kernel->tile_height);
}

static PxwStepKind kind_of_sink(const PxwKernel *kernel)
{
  return ((const PxwStep *)kernel->sinks->pdata[0])->kind;
}

PxwTerm pxw_count_groups(const PxwFlow *flow, const PxwKernel *kernel, int axis)
{
  PxwTerms *terms = flow->terms;
  PxwTerm width = kernel->sized->width, height = kernel->sized->height,
          one = pxw_term_constant(terms, 1);
  /* A pass's grid may be narrow, so a GPU takes its cells in one long row. */
  if (kind_of_sink(kernel) == PXW_STEP_PASS && flow->options->target.gpu_shape)
    return axis == 1
               ? one
               : pxw_term_count_pieces(terms,
                                       pxw_term_binary(terms, PXW_FORMULA_MULTIPLY, width, height),
                                       kernel->group_size);
  if (axis == 1)
    return pxw_term_count_pieces(terms, height, kernel->tile_height);
  return kernel->tile_width ? pxw_term_count_pieces(terms, width, kernel->tile_width) : one;
}

static gsize count_bytes(const PxwTarget *target, const PxwKernel *kernel)
{
  gsize floats = kind_of_sink(kernel) == PXW_STEP_REDUCTION ? REDUCTION_FLOATS : 0;
  for (guint i = 0; i < kernel->stages->len; i++) {
    const PxwStage *stage = kernel->stages->pdata[i];
    floats += (gsize)pxw_step_count_channels(stage->step) *
              pxw_stage_columns(target, kernel, stage) * pxw_stage_rows(target, kernel, stage);
    if (stage->step->list && !target->gpu_shape)
      floats +=
          (gsize)4 * pxw_stage_columns(target, kernel, stage) * stage->step->list->n_registers;
  }
  return floats * sizeof(float);
}

/* A stage with the widest halo of any in each direction. */
static PxwStage widest(const PxwKernel *kernel)
{
  PxwStage all = {0};
  for (guint i = 0; i < kernel->stages->len; i++) {
    const PxwStage *stage = kernel->stages->pdata[i];
    all.halo_x = MAX(all.halo_x, stage->halo_x);
    all.halo_y = MAX(all.halo_y, stage->halo_y);
  }
  return all;
}

static gboolean fit_strips(const PxwTarget *target, PxwKernel *kernel)
{
  kernel->group_size = 1;
  kernel->tile_height =
      widest(kernel).halo_y > 0 || kind_of_sink(kernel) == PXW_STEP_REDUCTION ? 128 : 16;
  kernel->tile_width = kernel->stages->len > 0 ? 1024 : 0;
  while (kernel->tile_width > 256 && count_bytes(target, kernel) > CPU_FAST_BYTES)
    kernel->tile_width /= 2;
  return count_bytes(target, kernel) <= CPU_TILE_BYTES;
}

/* With no tiles to share, a work-item takes enough pixels to spread the cost of its parameters. */
static void fit_plain_rectangles(const PxwTarget *target, PxwKernel *kernel)
{
  const PxwStage *last = &kernel->last;
  gboolean across = pxw_stage_runs_across(last);
  int rows = last->loops || kernel->code > 400 ? 1 : !across ? 8 : kernel->code > 100 ? 2 : 4;
  kernel->group_size = MIN(256, target->max_group_size);
  kernel->tile_width = across ? 128 : 64;
  kernel->tile_height = (across ? 8 : 4) * rows;
}

static gboolean fit_rectangles(const PxwTarget *target, PxwKernel *kernel)
{
  /* The widest stage spans a whole number of warps. */
  static const struct {
    int span, height;
  } sizes[] = {{128, 16}, {128, 8}, {64, 16}, {64, 8}};

  PxwStage all = widest(kernel);
  PxwKernel trial = *kernel;
  double least = G_MAXDOUBLE;
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    trial.tile_width = sizes[i].span - 2 * all.halo_x;
    trial.tile_height = sizes[i].height;
    if (trial.tile_width < 16)
      continue;
    gsize bytes = count_bytes(target, &trial);
    double waste = pxw_stage_overlap(&trial, &all) * MAX(1, (double)bytes / GPU_FAST_BYTES);
    /* Drivers keep a little local memory for themselves. */
    if (bytes <= GPU_TILE_BYTES && bytes + 256 <= target->local_memory && waste < least) {
      least = waste;
      *kernel = trial;
      kernel->group_size = MIN(bytes > GPU_FAST_BYTES ? 256 : 128, target->max_group_size);
    }
  }
  return least < G_MAXDOUBLE;
}

gboolean pxw_fit_tiles(const PxwTarget *target, PxwKernel *kernel)
{
  if (kind_of_sink(kernel) == PXW_STEP_PASS) {
    kernel->group_size = target->gpu_shape ? MIN(64, target->max_group_size) : 1;
    kernel->tile_width = target->gpu_shape ? kernel->group_size : 1024;
    kernel->tile_height = 1;
    return TRUE;
  }
  if (!target->gpu_shape)
    return fit_strips(target, kernel);
  if (kernel->stages->len > 0)
    return fit_rectangles(target, kernel);
  fit_plain_rectangles(target, kernel);
  return TRUE;
}
