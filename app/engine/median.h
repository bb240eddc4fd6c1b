/* The typical one of several timings. */
#pragma once

#include <glib.h>

/* Leaves the values, of which there must be one at least, sorted from the least up. */
double pxw_median(double *values, gsize count);
