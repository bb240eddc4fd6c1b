/* A .weld file: its text, and the statements found in it.
 *
 * A document never changes, so it is also the snapshot that other threads work from. The text is
 * the truth and statements only point into it, which makes saving lossless. */
#pragma once

#include "graph/problem.h"

typedef enum {
  PXW_STATEMENT_NODE,    /* name = type(arguments) [bypass] [@ x, y] */
  PXW_STATEMENT_PARAM,   /* param name = value [range(low, high)] ["help"] */
  PXW_STATEMENT_LET,     /* let name = value */
  PXW_STATEMENT_GROUP,   /* group name(arguments) { body } */
  PXW_STATEMENT_RETURN,  /* return arguments */
  PXW_STATEMENT_INVALID, /* not understood; kept as it is. `name` is set if one could be read */
} PxwStatementKind;

/* In a call or a return, `name` is NULL for a positional argument. In a group's signature `value`
 * is the default, and NULL for an image input. */
typedef struct {
  char *name;
  PxwExpr *value;
  PxwSpan span;
} PxwArgument;

typedef struct {
  PxwStatementKind kind;
  PxwSpan span;
  char *name;
  PxwSpan name_span;
  GArray *arguments; /* of PxwArgument; never NULL */

  char *type; /* node */
  PxwSpan type_span;
  gboolean bypass;
  gboolean has_position;
  double x, y;
  PxwSpan arguments_span, bypass_span, position_span; /* with the brackets, and with the @ */

  PxwExpr *value; /* param, let */
  gboolean has_range;
  double low, high;
  char *help;

  GPtrArray *body; /* group: of PxwStatement */
} PxwStatement;

typedef struct PxwDocument PxwDocument;

/* Never fails: what is not understood becomes a problem. `path` may be NULL. */
PxwDocument *pxw_document_parse(const char *text, const char *path);
/* Fails only if the file cannot be read as text, or is refused as a whole. */
PxwDocument *pxw_document_load(const char *path, GError **error);
PxwDocument *pxw_document_ref(PxwDocument *document);
void pxw_document_unref(PxwDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDocument, pxw_document_unref)

const char *pxw_document_get_text(const PxwDocument *document);
const char *pxw_document_get_path(const PxwDocument *document);
/* The top-level statements (PxwStatement) and the syntax problems (PxwProblem), in file order. */
const GPtrArray *pxw_document_get_statements(const PxwDocument *document);
const GPtrArray *pxw_document_get_problems(const PxwDocument *document);
/* The only problem of a text that is refused as a whole, being in a later format or beyond a
 * limit; else NULL. Such a document has no statements. */
const PxwProblem *pxw_document_get_refusal(const PxwDocument *document);
/* The top-level node, param or let of that name, or NULL. */
const PxwStatement *pxw_document_find(const PxwDocument *document, const char *name);

/* "FILE:LINE:COLUMN: message", then the line itself with the span marked. */
char *pxw_document_describe(const PxwDocument *document, PxwSpan span, const char *message);

/* The same for a place in any text, such as a node's C. */
char *pxw_describe_in_text(const char *text, const char *path, PxwSpan span, const char *message);
/* The line and the column, in characters, of a byte offset. Both count from 1. */
void pxw_document_locate(const PxwDocument *document, guint offset, guint *line, guint *column);

/* The same text under another path, which may be NULL. */
PxwDocument *pxw_document_with_path(const PxwDocument *document, const char *path);
/* Writes the text to `path` as UTF-8. The file is replaced whole or not at all, and never if it
 * is a graph in a later format. */
gboolean pxw_document_save(const PxwDocument *document, const char *path, GError **error);

/* The text of a graph with no statements. */
#define PXW_DOCUMENT_EMPTY "pixweld 1\n"
