/* Finds node types by what a person types into a search box. */
#pragma once

#include "catalog/node-type.h"

/* Those of `types` (PxwNodeType) that match every word of `query`, best first. Names and titles
 * count most, then keywords, the category and the help; a word may be unfinished or misspelled.
 * An empty query keeps them all, in order. Internal types never match. Free the array. */
GPtrArray *pxw_search_node_types(const GPtrArray *types, const char *query);
