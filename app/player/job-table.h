/* The CSV table of a job's measurements: a column for each `measure` node, and a row a frame.
 *
 * Each row is flushed at once, for whoever is reading along. So unlike a target, the file takes its
 * name with its first row, and stays if the job fails later. */
#pragma once

#include "player/feed.h"

#define PXW_JOB_TABLE_STDOUT "-"

typedef struct PxwJobTable PxwJobTable;

/* `target` is a path or PXW_JOB_TABLE_STDOUT, `measures` are of PxwNode, and `inputs` are as for
 * pxw_staged_file_new(). */
PxwJobTable *pxw_job_table_open(const char *target, const GPtrArray *measures, GHashTable *inputs,
                                GError **error);
void pxw_job_table_free(PxwJobTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwJobTable, pxw_job_table_free)

/* `values` are the pictures of the `measure` nodes, in PXW_LAYOUT_RGBAF. */
gboolean pxw_job_table_add_row(PxwJobTable *table, const PxwTick *tick, PxwPicture *const *values,
                               GError **error);
