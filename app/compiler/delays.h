/* Makes the steps of a `delay`: an input that recalls an earlier frame from a ring of them, and an
 * output that puts this frame there. */
#pragma once

#include "compiler/instantiate.h"

/* `model` gives the size, and `initial` may be NULL. Returns what the delay gives, and the ring in
 * `*ring`, for the caller to say what goes into it. Errors have no position. */
PxwStep *pxw_recall(PxwPlace place, const PxwStep *model, PxwStep *initial, PxwTerm frames,
                    PxwRing **ring, GError **error);
/* Returns `picture` at the ring's size. */
PxwStep *pxw_fit_to_ring(PxwFlow *flow, const PxwRing *ring, PxwStep *picture, GError **error);
/* To be called after all other steps but the outputs have been made. */
void pxw_remember(PxwFlow *flow, const PxwRing *ring, PxwStep *picture);

/* The row of the ring's buffer at which the frame that `step` reads or writes starts. */
PxwTerm pxw_ring_row(PxwFlow *flow, const PxwStep *step);
