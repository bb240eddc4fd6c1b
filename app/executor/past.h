/* The earlier frames that a plan's delays keep. They outlive any one plan, so that a running
 * feedback loop survives an edit of its graph. One thread at a time. */
#pragma once

#include "executor/plan.h"
#include "executor/pool.h"

typedef struct PxwPast PxwPast;

/* NULL if there is no memory. `pool` must outlive it. */
PxwPast *pxw_past_new(PxwPool *pool);
void pxw_past_free(PxwPast *past);

/* Moves on to `frame`, for a plan whose formulas have the values `results`. The same frame again
 * sees the same past. It starts afresh if the frame is earlier or much later, or if the plan keeps
 * other pictures than the last one did. */
bool pxw_past_advance(PxwPast *past, const PxwPlan *plan, const double *results, double frame,
                      PxwFault *fault);
/* Makes the next frame start afresh. */
void pxw_past_forget(PxwPast *past);
/* How many frames have gone by since it started afresh. */
double pxw_past_get_age(const PxwPast *past);
/* For a buffer of the plan that was last advanced, by its `history`. */
cl_mem pxw_past_get_mem(const PxwPast *past, const char *name);
