/* A document whose names have been resolved and checked. Immutable, and safe to share between
 * threads. A graph with problems can still be shown and edited. */
#pragma once

#include "catalog/node-type.h"

/* A node statement with its arguments sorted into its type's inputs and parameters. */
typedef struct {
  const PxwStatement *statement;
  const PxwNodeType *type; /* NULL if unknown; then there are no inputs or params */
  const PxwExpr **inputs;  /* per input: a PXW_EXPR_NAME, or NULL when nothing is wired */
  const PxwExpr **params;  /* per parameter: its value, or NULL for the default */
  gboolean broken;         /* it has a problem, or depends on a statement that has one */
  gboolean feedback; /* a delay that closes a loop: its first input comes later in the order */
  const PxwNodeType *repeat; /* if set, the statement calls this to repeat `type` */
  const PxwExpr *callee;     /* of such a statement: what names `type` */
  const PxwExpr *times;      /* of such a statement; NULL for once */
} PxwNode;

/* These need a node whose type is known. A repeat has its own parameters, then those of `type`. */

/* Of PxwParam: shallow copies. Free the array. */
GArray *pxw_node_list_params(const PxwNode *node);
/* What the statement gives to a parameter, or NULL. */
const PxwExpr *pxw_node_get_value(const PxwNode *node, const char *param);
/* Where one of its parameters stands if it is given without its name; G_MAXUINT if nowhere. */
guint pxw_node_find_position(const PxwNode *node, const char *param);

/* The statements of a document's top level or of one group. */
typedef struct {
  const PxwDocument *document;
  /* PxwNode for every node, param and let (the last two with only `statement` and `broken`),
   * each after all that it refers to; those in a cycle come last. */
  GPtrArray *ordered;
  const PxwExpr **results; /* of a group: the value of each of its type's outputs */
  double n_opened; /* of a group: at least so many statements, with its groups and repeats opened */
} PxwScope;

/* A call of a node that is not built in: a `code` statement, or a call of a node file. */
typedef struct {
  const PxwNodeType *type;
  const char *statement; /* the graph's top-level node or group with it; NULL in a node file */
  gboolean in_group;
  gboolean beside; /* its file lies beside the graph */
} PxwOwnUse;

typedef struct PxwGraph PxwGraph;

/* Takes the user's node files as they are now. Never fails; see pxw_graph_check(). */
PxwGraph *pxw_graph_new(PxwDocument *document);
PxwGraph *pxw_graph_ref(PxwGraph *graph);
void pxw_graph_unref(PxwGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwGraph, pxw_graph_unref)

PxwDocument *pxw_graph_get_document(const PxwGraph *graph);
/* Of PxwProblem: syntax problems too, in file order. */
const GPtrArray *pxw_graph_get_problems(const PxwGraph *graph);
/* Fails with the first problem, as PXW_ERROR_GRAPH, or PXW_ERROR_FILE if it is a file's. */
gboolean pxw_graph_check(const PxwGraph *graph, GError **error);

/* The string literals (PxwExpr) that give a file to a `file(cube)` parameter. */
const GPtrArray *pxw_graph_get_table_paths(const PxwGraph *graph);
/* The floats of such a file as they were when the graph was made; NULL if `path` is none of them.
 * For a file that a node file names, `path` must be that literal's own text, not a copy. */
GBytes *pxw_graph_get_table(const PxwGraph *graph, const char *path);

const PxwScope *pxw_graph_get_scope(const PxwGraph *graph);
/* The body of a group that this graph uses, whether its own or from the library. */
const PxwScope *pxw_graph_get_group_scope(const PxwGraph *graph, const PxwNodeType *group);

/* What a call of `name` means in this graph: its own group, else a node file beside it, else one
 * of the user's, else a built-in, else NULL. */
const PxwNodeType *pxw_graph_find_type(const PxwGraph *graph, const char *name);
/* Every PxwNodeType that can be called: those that are not shadowed, in the same order. They live
 * as long as the graph. Free the array. */
GPtrArray *pxw_graph_list_types(const PxwGraph *graph);
/* Of PxwOwnUse. */
const GArray *pxw_graph_get_own_uses(const PxwGraph *graph);
/* The folders that node files are taken from, whether they exist or not. Ends with NULL. */
const char *const *pxw_graph_get_node_folders(const PxwGraph *graph);
/* What is wrong with the files in them, called or not; each starts with FILE:LINE:COLUMN. */
GStrv pxw_graph_list_node_file_faults(const PxwGraph *graph);

/* The top-level node of that name, or NULL. */
const PxwNode *pxw_graph_find_node(const PxwGraph *graph, const char *name);
/* The top-level nodes (PxwNode) of one kind, in file order. Free the array. */
GPtrArray *pxw_graph_list_nodes(const PxwGraph *graph, PxwNodeKind kind);
/* The input with `main=true`, else the first; NULL if there is none. */
const PxwNode *pxw_graph_get_main_input(const PxwGraph *graph);

/* Adds to the set `names` every top-level name that those in it depend on. */
void pxw_graph_add_needed_names(const PxwGraph *graph, GHashTable *names);

/* The literal behind a top-level node's parameter, following `param`s and falling back on the
 * default. NULL if the value is computed, which an input's or an output's never is. */
const PxwExpr *pxw_graph_get_literal(const PxwGraph *graph, const PxwNode *node, const char *param);
