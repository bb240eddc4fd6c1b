/* Reads a node written in C. docs/node-files.md has the form. */
#pragma once

#include "catalog/node-type.h"

/* Takes any text; the node is named after its last function. What the functions do is left for the
 * driver to judge. Fails as PXW_ERROR_GRAPH; the message has no place, and `*fault` is the place.
 */
PxwNodeType *pxw_node_file_parse(const char *text, const char *origin, PxwSpan *fault,
                                 GError **error);
