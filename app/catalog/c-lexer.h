/* Cuts OpenCL C into tokens and pairs its brackets. Private to this layer. */
#pragma once

#include "catalog/c-source.h"

/* What a token's surroundings say about it. */
typedef struct {
  gboolean directive;  /* it is the # that opens a preprocessor line */
  guint last;          /* the last token of the bracket or line that it opens, else itself */
  guint comment_start; /* where the comment directly above it starts, else its own start */
} PxwCTokenNote;

/* Fills `source->tokens`, and returns a PxwCTokenNote for each. */
GArray *pxw_c_lex(PxwCSource *source, PxwSpan *fault, GError **error);

/* Fails as pxw_c_source_parse() does, at `offset`. Returns FALSE. */
gboolean pxw_c_fail(guint offset, const char *message, PxwSpan *fault, GError **error);
