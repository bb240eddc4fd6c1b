/* The syntax tree of a value: a literal, a reference, or arithmetic over them. */
#pragma once

#include <glib.h>

/* Byte offsets into the text that was parsed; `end` is left out. */
typedef struct {
  guint start, end;
} PxwSpan;

typedef enum {
  PXW_EXPR_NUMBER,  /* `number`; a sign directly before a literal is part of it */
  PXW_EXPR_BOOLEAN, /* `number` is 0 or 1 */
  PXW_EXPR_STRING,  /* `text`, unescaped; it need not be UTF-8 */
  PXW_EXPR_LIST,    /* `operands` */
  PXW_EXPR_NAME,    /* `text`, or `text`.`member` */
  PXW_EXPR_CALL,    /* the function or operator `text` applied to `operands` */
} PxwExprKind;

/* Operators are calls under their own spelling ("+", "<=", "&&", "!", "?:"); "-" with one operand
 * negates. Trees are at most PXW_EXPR_MAX_DEPTH deep, so they can be walked by recursion. */
typedef struct PxwExpr {
  PxwExprKind kind;
  PxwSpan span;
  double number;
  char *text;
  char *member;
  struct PxwExpr **operands;
  guint n_operands;
  guint height; /* levels of operands below this one */
} PxwExpr;

#define PXW_EXPR_MAX_DEPTH 256

/* Parses the longest expression that starts at `*offset` and moves `*offset` past it. On failure
 * `*offset` is where the fault lies, and the message does not repeat the position. */
PxwExpr *pxw_expr_parse(const char *text, guint *offset, GError **error);
void pxw_expr_free(PxwExpr *expr);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwExpr, pxw_expr_free)

/* Parses a text that is one expression and nothing more, such as a value that a user typed. */
PxwExpr *pxw_expr_parse_all(const char *text, GError **error);

/* Whether `expr` is a call of an operator, as opposed to a named function. */
gboolean pxw_expr_is_operator(const PxwExpr *expr);
