/* The keys of an animated number, `keys(t0, v0, t1, v1, ...)`, as pairs in order of time. */
#pragma once

#include "model/number-list.h"

/* NULL unless `value` is such a call with plain numbers whose times never go back. */
GArray *pxw_keyframes_read(const PxwExpr *value);
/* The index of the key at that time, or -1. */
int pxw_keyframes_find(const GArray *keys, double time);
/* Changes the key at that time, or adds one. */
void pxw_keyframes_set(GArray *keys, double time, double value);

char *pxw_keyframes_format(const GArray *keys);
/* The text without that key. The last one leaves its value as a plain number. */
char *pxw_keyframes_format_without(const GArray *keys, guint index);
