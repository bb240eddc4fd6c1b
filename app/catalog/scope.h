/* Checks the statements of a top level or of a group's body. Private to this layer. */
#pragma once

#include "catalog/own-nodes.h"
#include "catalog/typing.h"

typedef struct {
  PxwReporter reporter;
  GHashTable *groups; /* the document's own, name to PxwNodeType; NULL in the library */
  /* Names of the top-level statements with a syntax problem; NULL in the library. */
  GHashTable *unreadable;
  const PxwOwnView *own; /* NULL in the library */
} PxwChecker;

/* Gives each node, param and let its PxwNode, its type and its name, and puts them in order, the
 * params first. */
void pxw_scope_declare(PxwScope *scope, PxwNames *names, const GPtrArray *statements,
                       PxwChecker *checker);
/* Checking has two steps, as groups need the params and nodes need the groups. */
void pxw_scope_check_params(const PxwScope *scope, const PxwNames *names, PxwChecker *checker);
void pxw_scope_check_nodes(const PxwScope *scope, const PxwNames *names, PxwChecker *checker);
void pxw_scope_clear(PxwScope *scope);

gboolean pxw_checker_is_unreadable(const PxwChecker *checker, const char *name);
