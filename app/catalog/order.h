/* Sorts statements so that each follows those it needs, and reports cycles. Takes linear time and
 * does not recurse along a chain. Private to this layer. */
#pragma once

#include "catalog/report.h"

/* Both take PxwStatements with distinct names and return them in a new array, otherwise keeping
 * their order. Those from `*n_sound` on are in a cycle, or need one that is. */
GPtrArray *pxw_order_values(const GPtrArray *statements, guint *n_sound, PxwReporter *reporter);
GPtrArray *pxw_order_groups(const GPtrArray *groups, guint *n_sound, PxwReporter *reporter);
