#include "compiler/tiling.h"

/* Rings stay within the second-level cache, and well within a worker thread's stack. */
#define CPU_TILE_BYTES (400 * 1024)
#define CPU_FAST_BYTES (96 * 1024)
/* Above the smaller figure, too few work-groups fit on a compute unit to hide memory's latency. */
#define GPU_TILE_BYTES (47 * 1024)
#define GPU_FAST_BYTES (26 * 1024)

int pxw_halo_alignment(const PxwTarget *target)
{
  return target->gpu_shape ? 4 : 8;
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

static gsize count_bytes(const PxwTarget *target, const PxwKernel *kernel)
{
  gsize floats = 0;
  for (guint i = 0; i < kernel->stages->len; i++) {
    const PxwStage *stage = kernel->stages->pdata[i];
    floats += (gsize)pxw_step_count_channels(stage->step) *
              pxw_stage_columns(target, kernel, stage) * pxw_stage_rows(target, kernel, stage);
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
  kernel->tile_height = widest(kernel).halo_y > 0 ? 128 : 16;
  kernel->tile_width = kernel->stages->len > 0 ? 1024 : 0;
  while (kernel->tile_width > 256 && count_bytes(target, kernel) > CPU_FAST_BYTES)
    kernel->tile_width /= 2;
  return count_bytes(target, kernel) <= CPU_TILE_BYTES;
}

static gboolean fit_rectangles(const PxwTarget *target, PxwKernel *kernel)
{
  /* The widest stage spans a whole number of warps. */
  static const struct {
    int span, height;
  } sizes[] = {{128, 16}, {128, 8}, {64, 16}, {64, 8}};

  int threads = kernel->stages->len > 0 ? 128 : 256;
  kernel->group_size = MIN(threads, target->max_group_size);
  kernel->tile_width = 128;
  kernel->tile_height = 8;
  if (kernel->stages->len == 0)
    return TRUE;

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
    }
  }
  return least < G_MAXDOUBLE;
}

gboolean pxw_fit_tiles(const PxwTarget *target, PxwKernel *kernel)
{
  return target->gpu_shape ? fit_rectangles(target, kernel) : fit_strips(target, kernel);
}
