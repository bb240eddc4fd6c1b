/* Edits: pure functions from a document to a new one.
 *
 * Each splices the text, so comments, order, spacing, line endings and statements that are not
 * understood stay as they are. Names are those of top-level statements. An edit that does not apply
 * (there is no such node, say) returns a document with the same text. Values are .weld source text:
 * see graph/literal.h, and check what a user typed with pxw_expr_parse_all() first. */
#pragma once

#include "graph/document.h"

/* The name of the argument at `position` in the signature (inputs, then parameters) of the
 * top-level node called `node`, or NULL if it is not known. */
typedef const char *(*PxwArgumentNameFunc)(const char *node, guint position, gpointer user_data);

/* Appends `NAME = type() @ x, y`. The name is made from the type, and returned in `name` unless
 * that is NULL. */
PxwDocument *pxw_edit_add_node(const PxwDocument *document, const char *type, double x, double y,
                               char **name);

/* Removes the statements in the NULL-terminated `names`, and every argument of another node that
 * refers to one of them, as pxw_edit_remove_argument() does. */
PxwDocument *pxw_edit_remove_nodes(const PxwDocument *document, const char *const *names,
                                   PxwArgumentNameFunc name_at, gpointer user_data);

/* Gives `value` (a wire such as "blur" or "stats.mean", or any other value) to the argument called
 * `argument`, which stands at `position` in the node's signature. */
PxwDocument *pxw_edit_set_argument(const PxwDocument *document, const char *node,
                                   const char *argument, guint position, const char *value);

/* Unwires an input, or puts a parameter back to its default. Later positional arguments get their
 * names from `name_at`, so they keep their meaning; if it cannot name one, nothing is removed. */
PxwDocument *pxw_edit_remove_argument(const PxwDocument *document, const char *node,
                                      const char *argument, guint position,
                                      PxwArgumentNameFunc name_at, gpointer user_data);

typedef struct {
  const char *node;
  double x, y;
} PxwPlacement;

/* The least x and y among those of `statements` that have a position; else 0, 0. */
PxwPlacement pxw_statements_find_corner(const GPtrArray *statements);

PxwDocument *pxw_edit_move(const PxwDocument *document, const char *node, double x, double y);
/* Moves several nodes, each named once, for the cost of one edit. */
PxwDocument *pxw_edit_move_all(const PxwDocument *document, const PxwPlacement *placements,
                               guint n_placements);

/* `nodes` names each once, and ends with NULL. */
PxwDocument *pxw_edit_set_bypass(const PxwDocument *document, const char *const *nodes,
                                 gboolean bypass);

/* Renames a node, param or let, and all references to it. Fails with PXW_ERROR_USAGE if `new_name`
 * is not a valid name or is in use. */
PxwDocument *pxw_edit_rename(const PxwDocument *document, const char *name, const char *new_name,
                             GError **error);

/* Renames a group in its definition and all its calls. `new_name` must be free. */
PxwDocument *pxw_edit_rename_group(const PxwDocument *document, const char *name,
                                   const char *new_name);

/* Sets the value of a param or a let. */
PxwDocument *pxw_edit_set_param(const PxwDocument *document, const char *name, const char *value);
