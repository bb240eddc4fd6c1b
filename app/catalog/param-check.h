/* Whether a value suits a parameter: its type, length, choices and range. Private to this layer. */
#pragma once

#include "catalog/typing.h"

/* What a parameter of this type gives in an expression. */
PxwValueKind pxw_param_value_kind(PxwParamType type);

/* Checks `value`, which is what `expr` gives, as the value of `param`, called `name` in messages.
 * The range is left to pxw_check_range(). */
void pxw_check_param(const PxwParam *param, const char *name, const PxwExpr *expr, PxwValue value,
                     PxwReporter *reporter);

/* Holds a number literal, or those in a list, to the range and wholeness of `param`. Any other
 * number is clamped when it is used. */
void pxw_check_range(const PxwParam *param, const PxwExpr *expr, PxwReporter *reporter);
