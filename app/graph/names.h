/* The names that statements define and refer to. */
#pragma once

#include "graph/document.h"

/* The numbers that need no statement. Ends with NULL. */
extern const char *const pxw_built_in_names[];

/* Adds every PXW_EXPR_NAME in `value`, which may be NULL, to `references`. */
void pxw_value_collect_references(const PxwExpr *value, GPtrArray *references);
/* The same for all that a statement takes from outside itself: a group can use the file's params.
 */
void pxw_statement_collect_references(const PxwStatement *statement, GPtrArray *references);
/* The same for a whole document. Free the array. */
GPtrArray *pxw_document_list_references(const PxwDocument *document);
/* `names` is a set. */
gboolean pxw_statement_refers_to_any(const PxwStatement *statement, GHashTable *names);
/* "name" or "name.member". */
char *pxw_reference_spell(const PxwExpr *reference);

/* Whether `name` is an argument of the group, or one of its statements. */
gboolean pxw_group_defines(const PxwStatement *group, const char *name);
const PxwStatement *pxw_document_find_group(const PxwDocument *document, const char *name);

/* A set that owns its strings. Names that are only referred to count too: taking one would change
 * what the reference means. */
GHashTable *pxw_document_list_used_names(const PxwDocument *document);
/* Adds `wish` to such a set, numbered if it is taken. The result belongs to the set. */
const char *pxw_name_claim(GHashTable *used, const char *wish);
