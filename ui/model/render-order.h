/* An order to render a graph into a file: as a job, and as the command that does the same. */
#pragma once

#include "player/job.h"

typedef struct {
  const char *target; /* as -o takes it */
  gint64 first, end;  /* as in PxwJobOptions */
  const char *codec;  /* may be NULL */
  int quality;        /* or PXW_DEFAULT_QUALITY */
  const char *device; /* may be NULL */
} PxwRenderOrder;

/* The first wired `output`, which is the one that gets the target; NULL if there is none. Targets
 * that are written in the graph are left alone, and an input with no source reads the test
 * pattern, as in the viewer. */
const PxwNode *pxw_render_order_find_output(const PxwGraph *graph);

/* The job borrows from `order` and `graph`. Release it with pxw_render_order_clear_job(). */
PxwJobOptions pxw_render_order_make_job(const PxwRenderOrder *order, PxwGraph *graph);
void pxw_render_order_clear_job(PxwJobOptions *job);

/* The `pixweld run` line for the system's shell, given that the graph is saved at `graph_path`. */
char *pxw_render_order_format_command(const PxwRenderOrder *order, PxwGraph *graph,
                                      const char *graph_path);
