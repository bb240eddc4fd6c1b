#include "compiler/placement.h"

#include "compiler/device-limits.h"
#include "compiler/staging.h"
#include "compiler/tiling.h"

#include <math.h>

/* Limits on one kernel. Build time grows faster than code does, and all but the first also
 * keep its arguments within PXW_USUAL_ARGUMENT_BYTES. */
#define MAX_CODE 4000
#define MAX_STEPS 96
#define MAX_PICTURES 12
#define MAX_TABLES 16

/* What a launch costs, in instructions; it makes fusion worth more on a small picture. */
#define COST_OF_LAUNCH 1e8

/* What is needed to take a step out of a kernel again. */
typedef struct {
  PxwKernel *kernel;
  PxwKernel before;
  PxwTally tally;
  PxwStage *stages;
  guint n_stages, n_steps, n_sinks;
} Snapshot;

/* The part of a limit that suits the size of the target's arguments. */
static int share_of(const PxwPlacement *self, int limit)
{
  gsize bytes = MIN(pxw_target_get_argument_bytes(self->target), PXW_USUAL_ARGUMENT_BYTES);
  return limit * (int)bytes / PXW_USUAL_ARGUMENT_BYTES;
}

PxwPlacement pxw_placement_new(PxwFlow *flow)
{
  PxwPlacement self = {flow, &flow->options->target, pxw_estimate_costs(flow),
                       pxw_arena_alloc(flow->arena, GArray *, flow->steps->len),
                       pxw_arena_table(flow->arena)};
  for (guint i = 0; i < flow->steps->len; i++)
    self.uses[i] = pxw_arena_array(flow->arena, sizeof(PxwUse));
  return self;
}

static Snapshot take_snapshot(const PxwPlacement *self, PxwKernel *kernel)
{
  Snapshot snapshot = {kernel,
                       *kernel,
                       *pxw_get_tally(self, kernel),
                       pxw_arena_alloc(self->flow->arena, PxwStage, kernel->stages->len),
                       kernel->stages->len,
                       kernel->steps->len,
                       kernel->sinks->len};
  for (guint i = 0; i < snapshot.n_stages; i++)
    snapshot.stages[i] = *(PxwStage *)kernel->stages->pdata[i];
  return snapshot;
}

static void restore(const PxwPlacement *self, const Snapshot *snapshot)
{
  PxwKernel *kernel = snapshot->kernel;
  *kernel = snapshot->before;
  *pxw_get_tally(self, kernel) = snapshot->tally;
  g_ptr_array_set_size(kernel->stages, (int)snapshot->n_stages);
  g_ptr_array_set_size(kernel->steps, (int)snapshot->n_steps);
  g_ptr_array_set_size(kernel->sinks, (int)snapshot->n_sinks);
  for (guint i = 0; i < snapshot->n_stages; i++)
    *(PxwStage *)kernel->stages->pdata[i] = snapshot->stages[i];
}

/* Whether computing `step` again wherever tiles overlap is dearer than storing it. */
static gboolean overlaps_too_much(const PxwPlacement *self, const PxwKernel *kernel,
                                  const PxwStep *step)
{
  const PxwStage *stage = pxw_kernel_find_stage(kernel, step);
  const PxwCost *cost = &self->costs[step->index];
  if (!stage)
    return FALSE;
  double launch =
      fmin(COST_OF_LAUNCH / pxw_step_count_pixels(self->flow, step), PXW_COST_OF_STORING);
  double work = isfinite(cost->chain) ? cost->chain : cost->own;
  return work * (pxw_stage_overlap(kernel, stage) - 1) > PXW_COST_OF_STORING + launch;
}

static PxwPlacing judge(const PxwPlacement *self, const Snapshot *before, const PxwStep *step)
{
  PxwKernel *kernel = before->kernel;
  const PxwTally *tally = pxw_get_tally(self, kernel);
  if (!pxw_fit_tiles(self->target, kernel))
    return PXW_TILES_TOO_LARGE;
  if (step->kind == PXW_STEP_INPUT)
    return PXW_PLACED; /* storing it would save nothing */
  /* What only feeds an output has no other kernel to go to. Nodes that merely pass their pixel on
   * add no code, but the writing of a kernel recurses through them all the same. */
  if ((before->before.code > 0 || before->n_steps > MAX_STEPS) &&
      (kernel->code > MAX_CODE || (int)kernel->steps->len > share_of(self, MAX_STEPS) ||
       (int)tally->tables > share_of(self, MAX_TABLES)))
    return PXW_TOO_MUCH_CODE;
  if (tally->pictures > share_of(self, MAX_PICTURES) && tally->pictures > before->tally.pictures)
    return PXW_TOO_MANY_PICTURES;
  return overlaps_too_much(self, kernel, step) ? PXW_TOO_MUCH_OVERLAP : PXW_PLACED;
}

PxwPlacing pxw_place_with_readers(PxwPlacement *placement, PxwStep *step)
{
  const GArray *uses = placement->uses[step->index];
  g_autoptr(GArray) snapshots = g_array_new(FALSE, FALSE, sizeof(Snapshot));
  g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
  PxwPlacing result = PXW_PLACED;
  for (guint i = 0; i < uses->len && result == PXW_PLACED; i++) {
    PxwKernel *kernel = g_array_index(uses, PxwUse, i).kernel;
    if (!g_hash_table_add(tried, kernel))
      continue;
    Snapshot snapshot = take_snapshot(placement, kernel);
    g_array_append_val(snapshots, snapshot);
    pxw_get_tally(placement, kernel)->pictures -= step->kind != PXW_STEP_INPUT;
    pxw_stage_step(placement, kernel, step, TRUE);
    result = judge(placement, &snapshot, step);
  }
  if (result != PXW_PLACED) {
    pxw_drop_uses_by(placement, step);
    for (guint i = 0; i < snapshots->len; i++)
      restore(placement, &g_array_index(snapshots, Snapshot, i));
  }
  return result;
}

static const PxwStep *grid_of(const PxwPlacement *self, const PxwStep *sink)
{
  if (sink->kind != PXW_STEP_PASS)
    return sink->kind == PXW_STEP_REDUCTION ? sink->inputs[0] : sink;
  PxwStep *grid = pxw_arena_alloc(self->flow->arena, PxwStep, 1);
  *grid = (PxwStep){.width = sink->work_x, .height = sink->work_y, .enclosed = TRUE};
  return grid;
}

static PxwKernel *new_kernel(const PxwPlacement *self, const PxwStep *sink)
{
  PxwArena *arena = self->flow->arena;
  PxwKernel *kernel = pxw_arena_alloc(arena, PxwKernel, 1);
  kernel->sized = grid_of(self, sink);
  kernel->sinks = pxw_arena_pointers(arena);
  kernel->steps = pxw_arena_pointers(arena);
  kernel->stages = pxw_arena_pointers(arena);
  PxwTally *tally = pxw_arena_alloc(arena, PxwTally, 1);
  tally->uses = pxw_arena_table(arena);
  g_hash_table_insert(self->tallies, kernel, tally);
  g_ptr_array_add(self->flow->kernels, kernel);
  return kernel;
}

static gboolean try_sink(const PxwPlacement *self, PxwKernel *kernel, PxwStep *step,
                         gboolean with_tiles)
{
  Snapshot snapshot = take_snapshot(self, kernel);
  g_ptr_array_add(kernel->sinks, step);

  /* Chroma is averaged from the pixels to either side, in this row and the one above. */
  gboolean encodes = step->kind == PXW_STEP_OUTPUT && pxw_step_is_yuv(step);
  pxw_add_use(self, step,
              (PxwUse){kernel, step, &kernel->last, .tiled = encodes, .reach_x = encodes});
  if (encodes)
    pxw_kernel_find_stage(kernel, step)->lag = 1;
  pxw_stage_step(self, kernel, step, with_tiles);

  if (pxw_fit_tiles(self->target, kernel) &&
      (snapshot.n_sinks == 0 ||
       pxw_get_tally(self, kernel)->pictures <= share_of(self, MAX_PICTURES)))
    return TRUE;
  pxw_drop_last_use(self, step);
  pxw_drop_uses_by(self, step);
  restore(self, &snapshot);
  return FALSE;
}

PxwKernel *pxw_place_as_sink(PxwPlacement *placement, PxwStep *step, PxwKernel *kernel)
{
  if (kernel)
    return try_sink(placement, kernel, step, TRUE) ? kernel : NULL;

  /* A stencil too wide for any tile reads straight from memory. */
  kernel = new_kernel(placement, step);
  if (!try_sink(placement, kernel, step, TRUE) && !try_sink(placement, kernel, step, FALSE))
    g_error("one step does not fit in the least local memory that OpenCL allows");
  return kernel;
}
