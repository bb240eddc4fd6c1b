/* What each file of a batch is written to, checked as a whole before anything is. */
#pragma once

#include "player/batch.h"

typedef struct {
  const PxwJobOptions *options;
  GPtrArray *files;       /* the paths of the main input */
  GArray *patterns;       /* of PxwBinding: the targets, with their placeholders */
  GPtrArray *measures;    /* of PxwNode */
  gboolean shares_table;  /* one table takes the rows of all files */
  GHashTable *read_files; /* as PxwSinkOptions has them */
} PxwBatchPlan;

/* Refuses whatever would fail for every file, two files with one target, and a target that is an
 * input. Writes nothing. `options` must outlive the plan. */
PxwBatchPlan *pxw_batch_plan_new(const PxwBatchOptions *options, GCancellable *cancellable,
                                 GError **error);
void pxw_batch_plan_free(PxwBatchPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwBatchPlan, pxw_batch_plan_free)

/* The job for one file. */
typedef struct {
  PxwJobOptions options;
  /* The paths of the files that it writes; of a sequence, the one that appears last. */
  GPtrArray *written;
  GStringChunk *texts;
} PxwBatchItem;

PxwBatchItem *pxw_batch_item_new(const PxwBatchPlan *plan, const char *path);
void pxw_batch_item_free(PxwBatchItem *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwBatchItem, pxw_batch_item_free)

/* Whether it writes files, and all of them are there. */
gboolean pxw_batch_item_is_finished(const PxwBatchItem *item);
