/* `code` nodes in the editor: making one of a built-in node, and finding the faults in its text. */
#pragma once

#include "model/workspace.h"

/* Whether that top-level node is a built-in one whose file also works as the user's own code. */
gboolean pxw_code_can_replace(const PxwGraph *graph, const char *node);
/* Turns such a node into a `code` node with the same wires, values and pixels. */
void pxw_command_edit_as_code(PxwWorkspace *workspace, const char *node);

/* The text of a `code` node; NULL for any other node, and if the text stands elsewhere. */
const char *pxw_code_get_text(const PxwGraph *graph, const char *node);
void pxw_command_set_code(PxwWorkspace *workspace, const char *node, const char *text);

/* The first fault in that text, or NULL: one of the graph's problems, else `build_error` (which may
 * be NULL) if it points there. `*offset` is its place, in bytes. */
char *pxw_code_find_fault(PxwWorkspace *workspace, const char *node, const GError *build_error,
                          guint *offset);
