/* Pieces of a document's text, rewritten to stand in another place. */
#pragma once

#include "graph/splice.h"

typedef struct {
  /* "name" or "name.member" -> the text to put in its place. A "name" serves its members too, and
   * renames the statement that defines it. May be NULL. */
  GHashTable *names;
  GHashTable *groups; /* old name -> new name; may be NULL */
  double dx, dy;      /* added to positions */
} PxwRewrite;

/* A table for either, which owns its keys and values. */
GHashTable *pxw_rewrite_table_new(void);

/* A statement with the comments directly above it and beside it. */
PxwSpan pxw_excerpt_find_span(const PxwDocument *document, const PxwStatement *statement);
/* What stands between a group's braces. */
PxwSpan pxw_excerpt_find_body(const PxwDocument *document, const PxwStatement *group);
char *pxw_excerpt_span(const PxwDocument *document, PxwSpan span);
/* With its comments, each line of which starts with `indent`. `rewrite` may be NULL. */
char *pxw_excerpt_statement(const PxwDocument *document, const PxwStatement *statement,
                            const PxwRewrite *rewrite, const char *indent);
char *pxw_excerpt_value(const PxwDocument *document, const PxwExpr *value, GHashTable *names);

/* Replaces `references` (PxwExpr) where they stand, as PxwRewrite.names says. */
void pxw_splicer_rewrite_references(PxwSplicer *splicer, const GPtrArray *references,
                                    GHashTable *names);
void pxw_splicer_rewrite_statement(PxwSplicer *splicer, const PxwStatement *statement,
                                   const PxwRewrite *rewrite);
/* Whether the statement, or one in its body, calls or repeats `type`. */
gboolean pxw_statement_calls(const PxwStatement *statement, const char *type);
/* "@ x, y" */
char *pxw_format_position(double x, double y);
