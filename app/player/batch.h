/* Runs one graph on many files, as a job for each.
 *
 * A few jobs read and write at once, and take turns at one engine in the order of their files. A
 * file that fails does not stop the others, unless the graph or the device is at fault. */
#pragma once

#include "player/job.h"

typedef struct {
  double done; /* files that have ended, and the part of the one that is being drawn */
  guint total; /* without those that are skipped */
} PxwBatchProgress;

typedef struct {
  /* Without a source for the main input. In its targets and table, {name} and {ext} stand for the
   * two parts of each file's name. Its notifier also hears of each failure; `progress` is unused.
   */
  PxwJobOptions job;
  const char *const *operands; /* files, folders and @LISTs; ends with NULL */
  gboolean resume;             /* skip the files whose targets are all there */
  /* Called on any thread, but on one at a time; may be NULL. */
  void (*progress)(const PxwBatchProgress *progress, gpointer data);
  gpointer progress_data;
} PxwBatchOptions;

typedef struct {
  char *path, *message;
} PxwBatchFailure;

/* Start from all zeros. */
typedef struct {
  PxwJobReport sum; /* of the files that were written */
  guint n_files, n_written, n_skipped;
  GArray *failures; /* of PxwBatchFailure, in the order of the files */
} PxwBatchReport;

void pxw_batch_report_clear(PxwBatchReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwBatchReport, pxw_batch_report_clear)

/* Blocks until the batch has ended. TRUE if every file was tried, whatever came of it. The files
 * that were finished stay in any case. */
gboolean pxw_batch_run(const PxwBatchOptions *options, GCancellable *cancellable,
                       PxwBatchReport *report, GError **error);
