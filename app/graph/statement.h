/* Reads one statement, leaving a group's body to the caller. Private to this layer. */
#pragma once

#include "graph/document.h"
#include "graph/lexer.h"

/* On a fault, which stays in the lexer, the statement holds as much as was read. */
PxwStatement *pxw_statement_read(PxwLexer *lexer, gboolean in_group);
/* Drops all but the name and the spans. */
void pxw_statement_invalidate(PxwStatement *statement);
/* An array that owns its statements. */
GPtrArray *pxw_statement_array_new(void);

/* Whether `token` is `keyword` and begins such a statement, rather than naming a node. */
gboolean pxw_token_is_keyword(const char *text, PxwToken token, const char *keyword);
