/* A graph as boxes, ports and wires. Works on broken graphs too. */
#pragma once

#include "catalog/graph.h"

typedef struct {
  char *node;
  char *name;
  gboolean output;
  gboolean number; /* else an image */
  gboolean socket; /* takes or gives a wire; the others only show a value */
  guint position;  /* among the node's outputs, or in its signature */
  char *value;     /* of a parameter, as one line of text; NULL for an image */
  char *from_node; /* where the wire into it starts, or NULL */
  char *from_port; /* NULL for that node's first output */
} PxwPort;

PxwPort *pxw_port_copy(const PxwPort *port);
void pxw_port_free(PxwPort *port);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPort, pxw_port_free)

/* The PxwStatements that are drawn as boxes: nodes, each after those it reads, then lines that
 * have a name but could not be understood. Free the array. */
GPtrArray *pxw_outline_list(const PxwGraph *graph);
/* One of those by name, or NULL. */
const PxwStatement *pxw_outline_find(const PxwGraph *graph, const char *name);
/* The type of one of those, or NULL if it is not known. */
const PxwNodeType *pxw_outline_get_type(const PxwGraph *graph, const char *name);
/* The names that a new group cannot have, as a set for pxw_name_claim(). */
GHashTable *pxw_outline_list_type_names(const PxwGraph *graph);
gboolean pxw_outline_can_bypass(const PxwNodeType *type);
/* Whether that parameter is the text of a `code` node. */
gboolean pxw_outline_is_code(const PxwNode *node, const char *param);
/* Of PxwPort: outputs, inputs, then the parameters worth showing. The array owns them. */
GPtrArray *pxw_outline_list_ports(const PxwGraph *graph, const PxwStatement *statement);
/* The name of each statement that has problems -> those, one to a line. */
GHashTable *pxw_outline_map_problems(const PxwGraph *graph);
/* Whether the graph has a problem with these words, wherever it lies. */
gboolean pxw_outline_has_problem(const PxwGraph *graph, const char *message);
/* The source text of a value in the graph's own document. */
char *pxw_outline_get_text(const PxwGraph *graph, const PxwExpr *value);

/* Why the two ports, in either order, cannot be wired together; NULL if they can. */
char *pxw_outline_refuse_wire(const PxwGraph *graph, const PxwPort *a, const PxwPort *b);
/* For judging many partners of one port: the set of the names of the nodes that a wire with `port`
 * would make a cycle with, and, given that set, whether `other` takes such a wire. */
GHashTable *pxw_outline_list_circular(const PxwGraph *graph, const PxwPort *port);
gboolean pxw_outline_can_wire(const PxwGraph *graph, const PxwPort *port, const PxwPort *other,
                              GHashTable *circular);
