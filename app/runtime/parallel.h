/* Spreads the parts of one task over the processor's cores. */
#pragma once

#include <glib.h>

typedef void (*PxwPartFunc)(guint part, gpointer data);

/* Calls `func` for each part from 0 up, on the caller's thread and on others, at most one for each
 * core. Returns when all are done. Safe on any thread. */
void pxw_parallel_for(guint n_parts, PxwPartFunc func, gpointer data);

/* How many threads it pays to give a copy of this size; at least 1. */
guint pxw_parallel_count_copy_parts(gsize bytes);
