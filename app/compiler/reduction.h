/* A reduced preview: what becomes of lengths when all pictures are a few times smaller.
 *
 * The user's statements and groups go on counting in full-size pixels. Lengths are scaled as they
 * enter a built-in node or one written in C, inside which all is as if the pictures were small. */
#pragma once

#include "compiler/values.h"

/* The side of a source or a generator. */
int pxw_reduce_side(const PxwFlow *flow, int full);
/* A picture's `side` as an expression sees it where it stands. */
PxwTerm pxw_see_side(const PxwFlow *flow, PxwTerm side, gboolean is_width);

/* Whether a call of `type` leads from full-size pixels to reduced ones. */
gboolean pxw_call_reduces(const PxwFlow *flow, const PxwNodeType *type);
/* Scales the `unit(px)` arguments of such a call. */
void pxw_reduce_lengths(const PxwNodeType *type, PxwEnvironment *arguments);
/* Whether such a call, which made the steps from `first` on, looks the same when reduced. */
gboolean pxw_call_scales(const PxwNodeType *type, const PxwEnvironment *arguments, guint first);
