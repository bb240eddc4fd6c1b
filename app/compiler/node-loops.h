/* What can be told of the loops in a node's C by looking at its tokens. */
#pragma once

#include "catalog/c-source.h"

/* Whether token `index` starts a loop that does not say itself how it is to be unrolled. */
gboolean pxw_token_opens_plain_loop(const PxwCSource *code, const PxwCDeclaration *declaration,
                                    guint index);
/* Whether the head of the loop at token `index` uses the counter of an earlier `for` in
 * `function`, as `for (int j = i; ...)` does. */
gboolean pxw_loop_is_triangular(const PxwCSource *code, const PxwCDeclaration *function,
                                guint index);
/* Whether `name` is in the parentheses of some `for` or `while`. */
gboolean pxw_loop_heads_mention(const PxwCSource *code, const char *name);
