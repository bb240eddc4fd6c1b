/* What kernels do and cost, in words for someone who is new to GPUs. */
#pragma once

#include "compiler/compiler.h"

/* Of one kernel or several, for one frame. */
typedef struct {
  double ms; /* device time; 0 until it is measured */
  gint64 bytes_read, bytes_written;
  double bandwidth; /* the device's, in bytes a second; 0 until it is measured */
} PxwLoad;

/* The last run of a whole plan. */
typedef struct {
  guint n_kernels; /* 0 if there was none */
  double ms;
  gint64 pixels; /* of its picture */
} PxwRun;

/* The part of the bandwidth that it uses, or -1 if that is not known. Caches can take it past 1. */
double pxw_load_get_share(const PxwLoad *load);
char *pxw_words_for_time(double ms);
char *pxw_words_for_share(double share);
/* "0.42 ms · 38% of bandwidth", or as much of that as is known. */
char *pxw_words_for_load(const PxwLoad *load);
/* Sentences on the bytes that it moves, and what that says about its speed. */
char *pxw_words_for_traffic(const PxwLoad *load);
/* Sentences on its work-groups and work-items. */
char *pxw_words_for_work(const PxwKernelInfo *kernel);
/* The run on show, and how it differs from the last with fusion switched the other way. */
char *pxw_words_for_runs(const PxwRun *shown, const PxwRun *other, gboolean fused);
