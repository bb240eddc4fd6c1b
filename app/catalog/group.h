/* Turns a `group` statement into a node type with a checked body. Private to this layer. */
#pragma once

#include "catalog/scope.h"

typedef struct PxwGroupBody {
  PxwScope scope;
  PxwNames names;
  GPtrArray *uses; /* per parameter, its PxwValue.uses */
  guint depth;     /* of the groups within it, itself included */
  gboolean broken;
  struct PxwTableFiles *files; /* those that it names, if it is a node file; else NULL */
} PxwGroupBody;

void pxw_group_body_free(PxwGroupBody *body);

/* The steps, in order. Groups may call each other, so each step is taken for all of a document's
 * groups before the next, and the last takes those that are called before their callers. */
PxwNodeType *pxw_group_new(PxwDocument *document, const PxwStatement *statement);
void pxw_group_read_signature(PxwNodeType *type, const PxwNames *top_level, PxwChecker *checker);
void pxw_group_check_body(PxwNodeType *type, PxwChecker *checker);

/* The one group of a library file, which can call built-ins only. */
PxwNodeType *pxw_group_file_parse(const char *text, const char *label, GError **error);
/* The same for a user's node file, which can also call what `own` sees. */
PxwNodeType *pxw_group_file_read(PxwDocument *document, const PxwOwnView *own, GError **error);
