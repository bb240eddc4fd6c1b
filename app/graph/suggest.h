/* "Did you mean": the valid name nearest to a wrong one. `candidates` end with NULL. */
#pragma once

#include <glib.h>

/* The nearest of `candidates`, or NULL if none is near enough to be what was meant. */
const char *pxw_suggest_nearest(const char *name, const char *const *candidates);

/* A sentence to append to a message, with a space before it: " Did you mean 'gain'?", which also
 * says so when letter case is the cause. Empty if nothing is near. */
char *pxw_suggest(const char *name, const char *const *candidates);
