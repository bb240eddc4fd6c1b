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
} PxwNode;

/* The statements of a document's top level or of one group. */
typedef struct {
  const PxwDocument *document;
  /* PxwNode for every node, param and let (the last two with only `statement` and `broken`),
   * each after all that it refers to; those in a cycle come last. */
  GPtrArray *ordered;
  const PxwExpr **results; /* of a group: the value of each of its type's outputs */
} PxwScope;

typedef struct PxwGraph PxwGraph;

/* Never fails; see pxw_graph_check(). */
PxwGraph *pxw_graph_new(PxwDocument *document);
PxwGraph *pxw_graph_ref(PxwGraph *graph);
void pxw_graph_unref(PxwGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwGraph, pxw_graph_unref)

PxwDocument *pxw_graph_get_document(const PxwGraph *graph);
/* Of PxwProblem: syntax problems too, in file order. */
const GPtrArray *pxw_graph_get_problems(const PxwGraph *graph);
/* Fails with the first problem, as PXW_ERROR_GRAPH. */
gboolean pxw_graph_check(const PxwGraph *graph, GError **error);

const PxwScope *pxw_graph_get_scope(const PxwGraph *graph);
/* The body of a group that this graph uses, whether its own or from the library. */
const PxwScope *pxw_graph_get_group_scope(const PxwGraph *graph, const PxwNodeType *group);

/* What a call of `name` means in this graph: its own group, else a built-in, else NULL. */
const PxwNodeType *pxw_graph_find_type(const PxwGraph *graph, const char *name);
/* Every PxwNodeType that can be called: the graph's own groups, then the built-ins that they do
 * not shadow. The groups live as long as the graph. Free the array. */
GPtrArray *pxw_graph_list_types(const PxwGraph *graph);

/* The top-level node of that name, or NULL. */
const PxwNode *pxw_graph_find_node(const PxwGraph *graph, const char *name);
/* The top-level nodes (PxwNode) of one kind, in file order. Free the array. */
GPtrArray *pxw_graph_list_nodes(const PxwGraph *graph, PxwNodeKind kind);
/* The input with `main=true`, else the first; NULL if there is none. */
const PxwNode *pxw_graph_get_main_input(const PxwGraph *graph);

/* The literal behind a top-level node's parameter, following `param`s and falling back on the
 * default. NULL if the value is computed, which an input's or an output's never is. */
const PxwExpr *pxw_graph_get_literal(const PxwGraph *graph, const PxwNode *node, const char *param);
