/* The CSV table of a job's measurements: a column for each `measure` node, and a row a frame. */
#pragma once

#include "media/staged-file.h"
#include "player/feed.h"

#define PXW_JOB_TABLE_STDOUT "-"

typedef enum {
  PXW_TABLE_PLAIN,   /* appears when it is committed, as a target does */
  PXW_TABLE_EXPOSED, /* shows from its first row on, as by pxw_staged_file_expose() */
  /* Of frames that will not come again: it is committed with its first row. */
  PXW_TABLE_RECORDING,
  PXW_TABLE_LABELED, /* plain, of a batch: a first column names each row's file */
} PxwTableKind;

typedef struct PxwJobTable PxwJobTable;

/* `target` is a path or PXW_JOB_TABLE_STDOUT, `measures` are of PxwNode, and `inputs` are as for
 * pxw_staged_file_new(). */
PxwJobTable *pxw_job_table_open(const char *target, const GPtrArray *measures, PxwTableKind kind,
                                GHashTable *inputs, GCancellable *cancellable, GError **error);
void pxw_job_table_free(PxwJobTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwJobTable, pxw_job_table_free)

/* Writes and flushes a row. `values` are the pictures of the `measure` nodes, in PXW_LAYOUT_RGBAF.
 * Only a labeled table uses `label`. After one failure, all calls fail. */
gboolean pxw_job_table_add_row(PxwJobTable *table, const char *label, const PxwTick *tick,
                               PxwPicture *const *values, GError **error);
/* Adds its PxwStagedFile, if it has one, to those that the caller will commit. */
gboolean pxw_job_table_finish(PxwJobTable *table, GPtrArray *files, GError **error);
