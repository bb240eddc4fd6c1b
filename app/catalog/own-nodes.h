/* The node types that one graph gets from its user: from `code` statements, from the folder beside
 * the graph and from the user's own folder. Private to this layer. */
#pragma once

#include "catalog/graph.h"
#include "catalog/report.h"

typedef struct PxwOwnNodes PxwOwnNodes;

/* Where names are looked up from: the graph itself, or a group in a node file. */
typedef struct {
  PxwOwnNodes *nodes;
  PxwDocument *document;
  gboolean sees_beside; /* the user's own folder never depends on a graph's */
} PxwOwnView;

/* Reads the folders. The result owns all the types that it gives. */
PxwOwnNodes *pxw_own_nodes_new(PxwDocument *graph);
void pxw_own_nodes_free(PxwOwnNodes *nodes);

/* Whether a node file has that name. Then `*type` is its type, or NULL once its fault is reported
 * at `span`. Notes the use. `view` may be NULL, as it is in the library. */
gboolean pxw_own_nodes_use(const PxwOwnView *view, const char *name, PxwSpan span,
                           PxwReporter *reporter, const PxwNodeType **type);
/* Whether this is the library's `code`, which stands in for a source that could not be read. */
gboolean pxw_is_code_placeholder(const PxwNodeType *type);
/* The type that a `code` statement defines; after reporting a fault, `placeholder`. */
const PxwNodeType *pxw_own_nodes_embed(const PxwOwnView *view, const PxwStatement *statement,
                                       const PxwNodeType *placeholder, PxwReporter *reporter);

/* The type in the node file of that name, or NULL. Does not count as a use. */
const PxwNodeType *pxw_own_nodes_find(const PxwOwnNodes *nodes, const char *name);
/* Adds the PxwNodeType of each sound file that no other shadows. */
void pxw_own_nodes_list(const PxwOwnNodes *nodes, GPtrArray *types);

/* See the functions of PxwGraph that pass these on. */
GStrv pxw_own_nodes_list_faults(const PxwOwnNodes *nodes);
const GArray *pxw_own_nodes_get_uses(const PxwOwnNodes *nodes);
const char *const *pxw_own_nodes_get_folders(const PxwOwnNodes *nodes);
