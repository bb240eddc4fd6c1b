/* Sorts statements so that each follows those it needs, and reports cycles. Takes linear time and
 * does not recurse along a chain. Private to this layer. */
#pragma once

#include "catalog/report.h"

/* Both take PxwStatements with distinct names and return them in a new array, otherwise keeping
 * their order. Those from `*n_sound` on are in a cycle, or need one that is. */
/* `delays` maps the statements that may close a loop to the argument by which they would. Those
 * that do not close one are taken out of it. */
GPtrArray *pxw_order_values(const GPtrArray *statements, GHashTable *delays, guint *n_sound,
                            PxwReporter *reporter);
GPtrArray *pxw_order_groups(const GPtrArray *groups, guint *n_sound, PxwReporter *reporter);
