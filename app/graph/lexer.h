/* Splits .weld text into tokens, and records a parser's first fault. Private to this layer. */
#pragma once

#include "graph/expr.h"
#include "graph/text.h"

typedef enum {
  PXW_TOKEN_END,
  PXW_TOKEN_NEWLINE,
  PXW_TOKEN_NAME,
  PXW_TOKEN_NUMBER,
  PXW_TOKEN_STRING,
  PXW_TOKEN_SYMBOL,
  PXW_TOKEN_INVALID, /* a fault only if a parser needs it: an expression may end before it */
} PxwTokenKind;

typedef struct {
  PxwTokenKind kind;
  PxwSpan span;
  const char *fault; /* why it is invalid; NULL for a stray character */
} PxwToken;

typedef struct {
  const char *text;
  PxwToken token;
  guint previous_end;
  guint brackets; /* how many are open; inside them, line breaks are skipped */
  char *fault;
  PxwSpan fault_span;
} PxwLexer;

/* The first token at or after `offset`, skipping blanks and comments. */
PxwToken pxw_token_scan(const char *text, guint offset);
/* Whether the token is spelled exactly so. */
gboolean pxw_token_is(const char *text, PxwToken token, const char *spelling);
char *pxw_token_dup(const char *text, PxwToken token);

/* Starts at `offset`, outside any bracket. An earlier fault must have been taken. */
void pxw_lexer_start(PxwLexer *lexer, const char *text, guint offset);
void pxw_lexer_advance(PxwLexer *lexer);
/* The token after the current one. */
PxwToken pxw_lexer_peek(const PxwLexer *lexer);
gboolean pxw_lexer_at(const PxwLexer *lexer, const char *spelling);
gboolean pxw_lexer_accept(PxwLexer *lexer, const char *spelling);

/* The rest record a fault and return FALSE when they fail, as the last two always do. */
gboolean pxw_lexer_expect(PxwLexer *lexer, const char *spelling);
/* After an item in brackets: takes a comma, unless `closer` comes next. */
gboolean pxw_lexer_end_item(PxwLexer *lexer, const char *closer);
/* Fails if `offset` follows a comma that stands between two digits. */
gboolean pxw_lexer_refuse_decimal_comma(PxwLexer *lexer, guint offset);
gboolean pxw_lexer_fail(PxwLexer *lexer, PxwSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Blames the current token for not being `expected`, such as "a value". */
gboolean pxw_lexer_fail_expected(PxwLexer *lexer, const char *expected);
