/* OpenCL C cut into tokens and top-level declarations: enough to read a node's signature, rename
 * its helpers and copy only what a kernel uses. The driver does the real parsing. */
#pragma once

#include "graph/expr.h"

typedef enum {
  PXW_C_NAME, /* an identifier or keyword */
  PXW_C_NUMBER,
  PXW_C_STRING,
  PXW_C_SYMBOL, /* one character of punctuation */
} PxwCTokenKind;

/* Comments and white space lie between tokens. Preprocessor lines are cut into tokens too. */
typedef struct {
  PxwCTokenKind kind;
  const char *text; /* owned by the source */
  guint start, end; /* byte offsets */
  guint line;       /* from 1 */
} PxwCToken;

typedef struct {
  const char *type; /* the last type word: "float" for `const float m[9]` */
  const char *name;
  guint array_length; /* 0 unless it is an array */
  gboolean pointer;   /* also an array whose length is not a plain number */
  guint token;        /* of the name */
} PxwCParameter;

typedef enum {
  PXW_C_FUNCTION,  /* with a body */
  PXW_C_PROTOTYPE, /* without one */
  PXW_C_DIRECTIVE, /* one preprocessor line; only #define declares a name */
  PXW_C_OTHER,     /* a typedef, struct, enum or constant */
} PxwCDeclarationKind;

typedef struct {
  PxwCDeclarationKind kind;
  GPtrArray *names;   /* what it brings into file scope, enumerators included; a function has one */
  GArray *parameters; /* of PxwCParameter; never NULL */
  guint name_token;   /* of a function or prototype */
  guint first_token, end_token;
  guint start, end; /* bytes, with the comment directly above it, unless that is a /// header */
} PxwCDeclaration;

typedef struct {
  char *text;
  GArray *tokens;       /* of PxwCToken */
  GArray *declarations; /* of PxwCDeclaration, in order */
  GStringChunk *strings;
} PxwCSource;

/* Fails on an unclosed comment, string or bracket, as PXW_ERROR_GRAPH. The message has no place;
 * `*fault` is the place, unless `fault` is NULL. */
PxwCSource *pxw_c_source_parse(const char *text, PxwSpan *fault, GError **error);
void pxw_c_source_free(PxwCSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwCSource, pxw_c_source_free)

/* The last declaration of `name`, or NULL. */
const PxwCDeclaration *pxw_c_source_find(const PxwCSource *source, const char *name);
/* Whether token `index` is the # that opens a preprocessor line. */
gboolean pxw_c_source_opens_directive(const PxwCSource *source, guint index);
gboolean pxw_c_source_mentions(const PxwCSource *source, const char *name);
