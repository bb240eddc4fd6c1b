/* Finds what is on the canvas by its words. */
#pragma once

#include "catalog/graph.h"

typedef struct {
  char *title, *detail;
  int note; /* its index in pxw_notes_list(), or -1 for the node that `title` names */
} PxwMatch;

/* Of PxwMatch, which the array owns: the nodes whose name holds `query` in any case, then those
 * whose statement does, then notes and frames. */
GArray *pxw_find_matches(const PxwGraph *graph, const char *query);
