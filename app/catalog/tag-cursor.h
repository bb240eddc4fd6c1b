/* Reads the words and values of one tag. Private to this layer. */
#pragma once

#include "catalog/header.h"

/* A function that fails has reported why. All spans are offsets into the file. */
typedef struct {
  PxwHeader *header;
  const char *usage; /* the tag's form, for messages */
  const char *text;  /* the tag alone */
  guint base;        /* where `text` starts in the file */
  guint offset;      /* into `text` */
  PxwSpan last;      /* of what was last read */
} PxwTagCursor;

gboolean pxw_tag_at_end(PxwTagCursor *cursor);
/* Steps over `symbol` if it comes next; never fails. */
gboolean pxw_tag_accept(PxwTagCursor *cursor, char symbol);
gboolean pxw_tag_expect(PxwTagCursor *cursor, char symbol);
gboolean pxw_tag_expect_end(PxwTagCursor *cursor);
char *pxw_tag_read_name(PxwTagCursor *cursor);
PxwExpr *pxw_tag_read_expr(PxwTagCursor *cursor);
/* The index in `words` of the next word, or -1. */
int pxw_tag_read_word(PxwTagCursor *cursor, const char *const *words);
/* Reports that `span` does not fit the tag's form. Returns FALSE. */
gboolean pxw_tag_fail(PxwTagCursor *cursor, PxwSpan span);
