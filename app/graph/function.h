/* The functions that an expression may call. Operators are not among them. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  guint min_arguments;
  guint max_arguments; /* G_MAXUINT if there is no limit */
  gboolean pairs;      /* the count must be even */
} PxwFunction;

/* NULL if there is no such function. */
const PxwFunction *pxw_function_find(const char *name);

/* Fails, as PXW_ERROR_GRAPH and without a position, if there is no function `name` (suggesting the
 * nearest) or if it does not take `n_arguments`. */
gboolean pxw_function_check(const char *name, guint n_arguments, GError **error);
