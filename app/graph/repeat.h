/* Tells the arguments of a call of `repeat` from those of the node that it repeats. */
#pragma once

#include "graph/document.h"

/* Those that are the repeat's own. By position, they are the first string and what follows it.
 * Either may be NULL. */
const PxwArgument *pxw_repeat_find_node(const PxwStatement *statement);
const PxwArgument *pxw_repeat_find_times(const PxwStatement *statement);

/* The string, or the bare name, whose text is the repeated node's type. NULL if there is none, and
 * for any other statement. Such a name refers to no statement. */
const PxwExpr *pxw_repeat_find_callee(const PxwStatement *statement);
