#include "compiler/staging.h"

#include "compiler/tiling.h"

#include <math.h>

#define MAX_TILED_REACH 128
/* Point work up to this cost is repeated, not kept in a tile. */
#define CHEAP 60
#define CHEAP_IN_COLUMNS 150
/* Work above this cost gets a loop of its own on a CPU. */
#define HEAVY 50

PxwTally *pxw_get_tally(const PxwPlacement *self, const PxwKernel *kernel)
{
  return g_hash_table_lookup(self->tallies, kernel);
}

/* One step may have uses in thousands of kernels, so each kernel also lists its own. */
static GArray *get_uses_in(const PxwPlacement *self, const PxwKernel *kernel, const PxwStep *step)
{
  GHashTable *table = pxw_get_tally(self, kernel)->uses;
  GArray *uses = g_hash_table_lookup(table, step);
  if (!uses) {
    uses = pxw_arena_array(self->flow->arena, sizeof(PxwUse));
    g_hash_table_insert(table, (gpointer)step, uses);
  }
  return uses;
}

void pxw_drop_last_use(const PxwPlacement *self, const PxwStep *step)
{
  GArray *all = self->uses[step->index];
  GArray *own = get_uses_in(self, g_array_index(all, PxwUse, all->len - 1).kernel, step);
  g_array_set_size(all, all->len - 1);
  g_array_set_size(own, own->len - 1);
}

void pxw_drop_uses_by(const PxwPlacement *self, const PxwStep *reader)
{
  for (guint i = 0; i < reader->n_inputs; i++) {
    const PxwStep *input = reader->inputs[i];
    const GArray *uses = input ? self->uses[input->index] : NULL;
    while (uses && uses->len > 0 && g_array_index(uses, PxwUse, uses->len - 1).reader == reader)
      pxw_drop_last_use(self, input);
  }
}

static void grow_for(const PxwPlacement *self, PxwStage *stage, const PxwUse *use)
{
  int unit = pxw_halo_alignment(self->target);
  stage->halo_x = MAX(stage->halo_x, (use->stage->halo_x + use->reach_x + unit - 1) / unit * unit);
  stage->halo_y = MAX(stage->halo_y, use->stage->halo_y + use->reach_y);
  stage->lag = MAX(stage->lag, use->reach_y - use->stage->halo_y);
}

/* The kernel's stage for `step`, made if need be to serve all its uses so far. */
static PxwStage *ensure_stage(const PxwPlacement *self, PxwKernel *kernel, PxwStep *step)
{
  PxwStage *stage = pxw_kernel_find_stage(kernel, step);
  if (stage)
    return stage;
  stage = pxw_arena_alloc(self->flow->arena, PxwStage, 1);
  *stage = (PxwStage){.step = step, .lag = G_MININT / 2};
  g_ptr_array_add(kernel->stages, stage);
  const GArray *uses = get_uses_in(self, kernel, step);
  for (guint i = 0; i < uses->len; i++) {
    const PxwUse *use = &g_array_index(uses, PxwUse, i);
    if (use->stage)
      grow_for(self, stage, use);
  }
  return stage;
}

void pxw_add_use(const PxwPlacement *self, PxwStep *step, PxwUse use)
{
  GArray *own = get_uses_in(self, use.kernel, step);
  pxw_get_tally(self, use.kernel)->pictures += own->len == 0;
  g_array_append_val(own, use);
  g_array_append_val(self->uses[step->index], use);

  /* A CPU decodes video a row at a time, so its tile must be counted from the first use. */
  gboolean by_rows = step->kind == PXW_STEP_INPUT && pxw_step_is_yuv(step) &&
                     !self->target->gpu_shape && use.stage &&
                     pxw_kernel_matches_size(self->flow, use.kernel, step);
  gboolean decoded_here = !self->flow->options->no_fuse || use.reader == step;
  if (use.stage &&
      (use.tiled || (by_rows && decoded_here) || pxw_kernel_find_stage(use.kernel, step)))
    grow_for(self, ensure_stage(self, use.kernel, step), &use);
}

/* A GPU's work-item that runs down a column keeps what it has read in registers, with no tile. */
static gboolean runs_down_columns(const PxwPlacement *self, const PxwStep *step,
                                  const PxwStep *input)
{
  return self->target->gpu_shape && step->kind == PXW_STEP_STENCIL &&
         step->reach_x == PXW_TERM_ZERO &&
         (self->costs[input->index].chain <= CHEAP_IN_COLUMNS || self->flow->options->no_fuse);
}

static double count_rereads(const PxwPlacement *self, const PxwStep *step, const PxwStep *input)
{
  const PxwCost *cost = &self->costs[step->index];
  if (runs_down_columns(self, step, input) && step->unrolled)
    return 2;
  double reads = step->kind == PXW_STEP_PASS
                     ? 2
                     : cost->reads * pxw_step_count_pixels(self->flow, step) /
                           pxw_step_count_pixels(self->flow, input);
  gboolean scalar =
      (cost->loops || step->kind == PXW_STEP_PASS) && !step->taps && !self->target->gpu_shape;
  return scalar ? reads * self->target->vector_lanes : reads;
}

static gboolean can_tile(const PxwPlacement *self, const PxwKernel *kernel, const PxwStep *step,
                         const PxwStep *input)
{
  const PxwTerms *terms = self->flow->terms;
  return step->kind == PXW_STEP_STENCIL && !runs_down_columns(self, step, input) &&
         pxw_kernel_matches_size(self->flow, kernel, input) &&
         fmax(pxw_term_facts(terms, step->reach_x).high,
              pxw_term_facts(terms, step->reach_y).high) <= MAX_TILED_REACH;
}

/* Records what `step` reads when it is computed at `site`. */
static void add_inputs(const PxwPlacement *self, PxwStep *step, PxwUse site, gboolean with_tiles)
{
  const PxwTerms *terms = self->flow->terms;
  site.kernel->code += self->costs[step->index].code * (site.stage ? 1 : 4);
  if (site.stage) {
    site.stage->gathers |= step->kind == PXW_STEP_GATHER;
    site.stage->loops |= self->costs[step->index].loops;
  }
  if (site.stage && step->kind == PXW_STEP_STENCIL) {
    site.stage->reads_down |= step->reach_y != PXW_TERM_ZERO;
    site.stage->reads_across |= step->reach_x != PXW_TERM_ZERO;
  }

  step->tiled_inputs = 0;
  for (guint i = 0; i < step->n_inputs; i++) {
    PxwStep *input = step->inputs[i];
    if (!input)
      continue;
    PxwUse use = {.kernel = site.kernel,
                  .reader = step,
                  .stage = site.stage,
                  .tiled = step->kind == PXW_STEP_REDUCTION,
                  .rereads = site.rereads};
    if (pxw_step_reads_whole(step, i) && with_tiles && i < PXW_MAX_TILED_INPUTS &&
        can_tile(self, site.kernel, step, input)) {
      use.tiled = TRUE;
      use.reach_x = (int)pxw_term_facts(terms, step->reach_x).high;
      use.reach_y = (int)pxw_term_facts(terms, step->reach_y).high;
      step->tiled_inputs |= 1U << i;
    } else if (pxw_step_reads_whole(step, i)) {
      use.stage = NULL;
      use.rereads = count_rereads(self, step, input);
    }
    pxw_add_use(self, input, use);
  }
}

/* The stages of `kernel` that want `step`, and at most one site for all reads from memory. */
static GArray *list_sites(const PxwPlacement *self, PxwKernel *kernel, const PxwStep *step)
{
  GArray *sites = g_array_new(FALSE, FALSE, sizeof(PxwUse));
  const GArray *uses = get_uses_in(self, kernel, step);
  for (guint i = 0; i < uses->len; i++) {
    const PxwUse *use = &g_array_index(uses, PxwUse, i);
    guint at = 0;
    while (at < sites->len && g_array_index(sites, PxwUse, at).stage != use->stage)
      at++;
    if (at == sites->len)
      g_array_append_val(sites, *use);
    else
      g_array_index(sites, PxwUse, at).rereads += use->rereads;
  }
  return sites;
}

static gboolean is_heavy(const PxwPlacement *self, const PxwStep *step)
{
  return pxw_step_is_pointwise(step) && self->costs[step->index].own > HEAVY;
}

static gboolean needs_own_stage(const PxwPlacement *self, const PxwKernel *kernel,
                                const PxwStep *step, const GArray *sites)
{
  const PxwCost *cost = &self->costs[step->index];
  guint n_stages = 0;
  for (guint i = 0; i < sites->len; i++)
    n_stages += g_array_index(sites, PxwUse, i).stage != NULL;
  if (n_stages == 0 || !pxw_kernel_matches_size(self->flow, kernel, step))
    return FALSE;
  if (n_stages > 1 && cost->chain > CHEAP)
    return TRUE;
  /* A CPU loops over taps outside its loop over pixels, and keeps any other loop away from work
   * that can be vectorized. It overlaps the rounds of a short loop better than those of a long one.
   */
  return !self->target->gpu_shape && (cost->loops || is_heavy(self, step));
}

void pxw_stage_step(const PxwPlacement *self, PxwKernel *kernel, PxwStep *step, gboolean with_tiles)
{
  g_autoptr(GArray) sites = list_sites(self, kernel, step);
  PxwStage *own = needs_own_stage(self, kernel, step, sites) ? ensure_stage(self, kernel, step)
                                                             : pxw_kernel_find_stage(kernel, step);
  g_ptr_array_add(kernel->steps, step);
  pxw_get_tally(self, kernel)->tables += step->n_tables + step->measures->len;
  if (own) {
    own->heavy = is_heavy(self, step);
    add_inputs(self, step, (PxwUse){.kernel = kernel, .stage = own}, with_tiles);
  }
  for (guint i = 0; i < sites->len; i++)
    if (!own || !g_array_index(sites, PxwUse, i).stage)
      add_inputs(self, step, g_array_index(sites, PxwUse, i), with_tiles);
}
