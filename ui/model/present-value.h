/* What an expression comes to at one moment, by the compiler's own arithmetic. */
#pragma once

#include "catalog/graph.h"

/* Fails if `value` is no number, has a fault, or needs a picture's size or a measurement. */
gboolean pxw_present_value(const PxwDocument *document, const PxwExpr *value, double time,
                           double frame, double *result);
