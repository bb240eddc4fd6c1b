/* Reads the C of a user's own node, from a file or from a string in a graph, and says where the
 * user wrote each part of it. */
#pragma once

#include "catalog/node-type.h"

/* The parameter of a `code` node that holds its text. */
#define PXW_CODE_SOURCE "source"

/* Takes any text. Beyond what pxw_node_file_parse() does, refuses what could harm the other nodes
 * of a kernel. Fails as PXW_ERROR_GRAPH, with the place in the file and the line itself. */
PxwNodeType *pxw_own_code_parse_file(const char *saved, const char *path, GError **error);
/* The same for a string `literal`, which stands in `host` unless that is NULL. A failure's message
 * has no place; `*fault` is the place in `host`. */
PxwNodeType *pxw_own_code_parse_literal(const PxwExpr *literal, PxwDocument *host, PxwSpan *fault,
                                        GError **error);

/* As pxw_document_describe(), for a span of `type->code->text`. */
char *pxw_own_code_describe(const PxwNodeType *type, PxwSpan span, const char *message);
