/* Keeps the file names in a graph valid, since they are relative to the graph's own file. */
#pragma once

#include "catalog/graph.h"

#define PXW_GRAPH_EXTENSION "weld"
#define PXW_GRAPH_SUFFIX "." PXW_GRAPH_EXTENSION

/* By the end of the name, in any case. */
gboolean pxw_paths_is_graph(const char *name);
gboolean pxw_paths_is_lut(const char *name);

/* How a graph at `graph_path` (NULL if unsaved) names the file at the absolute `path`: relative if
 * it lies in or below the graph's folder, so that the folder can be moved as a whole. */
char *pxw_paths_refer(const char *graph_path, const char *path);

/* The absolute paths of the LUTs that the graph names. */
GStrv pxw_paths_list_tables(const PxwGraph *graph);

/* The document as it must read at the absolute `new_path` to name the same files. */
PxwDocument *pxw_paths_relocate(PxwDocument *document, const char *new_path);
/* The same, but spells every path anew even within one folder. With NULL, all become absolute. */
PxwDocument *pxw_paths_rewrite(PxwDocument *document, const char *new_path);
