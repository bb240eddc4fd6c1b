/* How the checker and the node-file reader say what is wrong. Private to this layer. */
#pragma once

#include "graph/document.h"

typedef struct {
  GPtrArray *problems;   /* from pxw_problems_new() */
  const char *group;     /* the group being checked, or NULL */
  const char *statement; /* the statement being checked, or NULL */
  gboolean broken;       /* set by a problem, and by any use of something that has one */
  /* Where the files that a graph names are loaded; NULL in a node file in C. */
  struct PxwTableFiles *files;
} PxwReporter;

/* Fails with the first of `problems`, if there is one, as PXW_ERROR_GRAPH or PXW_ERROR_FILE. */
gboolean pxw_problems_check(const GPtrArray *problems, const PxwDocument *document, GError **error);

/* Returns the new problem. */
PxwProblem *pxw_report(PxwReporter *reporter, PxwSpan span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Adds a sentence to the message of the last problem. */
void pxw_report_more(PxwReporter *reporter, const char *sentence);
/* For a problem of too many values: names the cause if only a comma stands between the two. */
gboolean pxw_report_decimal_comma(PxwReporter *reporter, const PxwExpr *left, const PxwExpr *right);

/* Whether to look for a suggestion. Each costs a pass over all names, so only the first few
 * problems of a file get one. */
gboolean pxw_reporter_wants_suggestion(const PxwReporter *reporter);
/* Adds the nearest of `candidates` (borrowed strings) to the message of the last problem. */
gboolean pxw_report_nearest(PxwReporter *reporter, const char *name, GPtrArray *candidates);
/* The same, but lists them all if none is near. */
void pxw_report_candidates(PxwReporter *reporter, const char *name, GPtrArray *candidates);
