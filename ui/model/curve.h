/* The points of a tone curve: pairs of a tone and its result, from 0 to 1, in order of tone. */
#pragma once

#include "model/number-list.h"

#define pxw_curve_tone(points, i) pxw_number_at(points, (gsize)2 * (i))
#define pxw_curve_result(points, i) pxw_number_at(points, (gsize)2 * (i) + 1)

/* What the `curves` node makes of a tone. */
double pxw_curve_follow(const GArray *points, double tone);
/* Adds a point, unless there is one at that tone. Returns its index either way. */
guint pxw_curve_add(GArray *points, double tone, double result);
/* Adds one on the curve, in the middle of the widest gap. */
guint pxw_curve_subdivide(GArray *points);
/* Moves a point as far as it can go without passing its neighbors. */
void pxw_curve_move(GArray *points, guint index, double tone, double result);
