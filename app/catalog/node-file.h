/* Reads a node written in C. docs/node-files.md has the form. */
#pragma once

#include "catalog/node-type.h"

/* Takes any text; the node is named after its last function. Fails as PXW_ERROR_GRAPH with
 * "LABEL:LINE:COLUMN: message". What the functions do is left for the driver to judge. */
PxwNodeType *pxw_node_file_parse(const char *text, const char *label, GError **error);
