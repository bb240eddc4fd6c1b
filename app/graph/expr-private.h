/* Values read from a lexer that is shared with the statement parser. Private to this layer.
 * On failure these return NULL and leave the fault in the lexer. */
#pragma once

#include "graph/lexer.h"

PxwExpr *pxw_expr_read(PxwLexer *lexer);
/* The bytes that the current token, a string, stands for. */
char *pxw_string_read(PxwLexer *lexer);
