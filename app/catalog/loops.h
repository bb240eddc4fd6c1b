/* What the checker must know of `delay` and `repeat`, whose calls break the usual rules. Private to
 * this layer. */
#pragma once

#include "graph/document.h"

/* The argument that gives a delay its picture, or NULL. */
const PxwExpr *pxw_delay_find_image(const PxwStatement *statement);

/* The arguments of a call of `repeat` that are its own, and not the repeated node's. By position,
 * they are the first string and what follows it. Either may be NULL. */
const PxwArgument *pxw_repeat_find_node(const PxwStatement *statement);
const PxwArgument *pxw_repeat_find_times(const PxwStatement *statement);
/* The name of the repeated node, or NULL. */
const char *pxw_repeat_get_callee(const PxwStatement *statement);
