/* Reads the values of the options of `pixweld run`. All failures are PXW_ERROR_USAGE. */
#pragma once

#include "player/job.h"

/* Each leaves its results alone if `text` is NULL. */
gboolean pxw_run_parse_frames(const char *text, gint64 *first, gint64 *end, GError **error);
gboolean pxw_run_parse_rate(const char *text, PxwRatio *rate, GError **error);
gboolean pxw_run_parse_quality(const char *text, int *quality, GError **error);

/* Sorts the values of -i (for PXW_NODE_INPUT) or -o (for PXW_NODE_OUTPUT), which may be NULL, into
 * a table from node name to source or target. It points into `graph` and `values`. */
GHashTable *pxw_run_assign(const PxwGraph *graph, PxwNodeKind kind, char *const *values,
                           GError **error);
/* Adds to such a table the sources or targets that `settings` (--set) gave, so that these paths too
 * start from the current folder. -i and -o win. */
void pxw_run_assign_set_paths(const PxwGraph *graph, PxwNodeKind kind, char *const *settings,
                              GHashTable *table);
