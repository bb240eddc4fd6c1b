/* Times a graph on random pixels. */
#pragma once

#include "cli/trial.h"

/* In milliseconds; medians, but for `pipelined`. */
typedef struct {
  PxwCompiled *compiled;
  guint runs;
  double frame;          /* device time of all launches */
  double *per_kernel;    /* one for each of pxw_compiled_get_kernels() */
  double copy;           /* device time of the fastest way to copy one input frame */
  double with_transfers; /* clock time of one frame from host memory to host memory */
  double pipelined;      /* the same, for each of many frames that overlap */
} PxwBenchTimes;

void pxw_bench_times_clear(PxwBenchTimes *times);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwBenchTimes, pxw_bench_times_clear)

/* Times the kernels for about `seconds`, and the transfers for less. */
gboolean pxw_bench_measure(const PxwTrial *trial, double seconds, PxwBenchTimes *times,
                           GError **error);
