/* The operators and functions of graph expressions, in terms of the few that a plan has. */
#pragma once

#include "compiler/terms.h"

/* The name and the number of operands must have passed the graph's checks. */
PxwTerm pxw_apply_function(PxwTerms *terms, const char *name, const PxwTerm *operands, guint count);
