/* The frames that `verify` tries a graph on: its sources' first ones, or else made-up pictures. */
#pragma once

#include "cli/trial.h"
#include "engine/engine.h"

typedef struct PxwVerifyInputs PxwVerifyInputs;

/* `sources` holds the values of -i, or is NULL. Checks the trust of those that the graph names. */
PxwVerifyInputs *pxw_verify_inputs_open(const PxwTrial *trial, char *const *sources,
                                        GError **error);
void pxw_verify_inputs_free(PxwVerifyInputs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwVerifyInputs, pxw_verify_inputs_free)

/* The request for the next frame, valid until the next call. A source that has ended holds its
 * last picture. */
const PxwRequest *pxw_verify_inputs_next(PxwVerifyInputs *self, GError **error);
