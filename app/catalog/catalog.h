/* The built-in node library. Files are parsed on first use and live as long as the process.
 * Their titles and help are in the user's language. Safe to call from any thread. */
#pragma once

#include "catalog/node-type.h"

/* NULL if there is no such node. */
const PxwNodeType *pxw_catalog_find(const char *name);
/* Every built-in PxwNodeType, internal ones included, by category and name. Free the array. */
GPtrArray *pxw_catalog_list(void);
/* The names of those that are not internal, sorted, found without parsing any file. */
const char *const *pxw_catalog_get_names(void);
