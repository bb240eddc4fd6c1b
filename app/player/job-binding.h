/* Decides what each `input` node reads and each `output` node writes. Opens nothing. */
#pragma once

#include "player/job.h"

typedef struct {
  const char *node;
  const char *text; /* the source or target */
  char *folder;     /* that a relative path starts from, or NULL */
  gboolean raw;
  gboolean main, loop; /* of an input */
  int depth;           /* of an output */
  PxwTargetKind kind;  /* of an output */
} PxwBinding;

/* The graph's own file, its node files and its tables, as a set for pxw_path_add_identity(). */
GHashTable *pxw_job_list_graph_files(const PxwGraph *graph);

/* Of PxwBinding: the outputs that have a target, unchecked and without their `kind`. */
GArray *pxw_job_find_targets(const PxwJobOptions *options);
/* The same, checked. Fails if there is none, and no table either. */
GArray *pxw_job_bind_outputs(const PxwJobOptions *options, GError **error);
/* Of PxwNode: the `measure` nodes, or none if there is no table for them. */
GPtrArray *pxw_job_bind_measures(const PxwJobOptions *options, const GArray *outputs,
                                 GError **error);
/* Of PxwBinding: the inputs that have a source, the main one first. Fails if `outputs` or
 * `measures` need one that has none. */
GArray *pxw_job_bind_inputs(const PxwJobOptions *options, const GArray *outputs,
                            const GPtrArray *measures, GError **error);
