/* Runs a plan on frames whose rows lie far apart, with guard bytes between and after them. */
#pragma once

#include "engine/engine.h"

/* Runs the plan of `result` again. Returns what went wrong, or NULL if the outputs are the same to
 * the bit, and the inputs and all guard bytes are untouched. */
char *check_guarded_run(PxwDevice *device, const PxwRequest *request, const PxwResult *result,
                        GRand *random);
