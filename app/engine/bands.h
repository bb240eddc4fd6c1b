/* Draws a picture that is too large for the device in overlapping bands of rows. */
#pragma once

#include "engine/flight.h"

/* How many rows a band needs above and below those that it gives; -1 if `whole`, the plan for the
 * whole picture, cannot be cut. */
int pxw_bands_get_overlap(const PxwCompiled *whole);

/* Waits for the picture; nothing may be in flight. Where bands are impossible, or do not fit
 * either, the error gives the memory that is needed. */
PxwResult *pxw_bands_render(const PxwRequest *request, PxwTiers *tiers, const PxwTier *whole,
                            const PxwRunway *runway, GError **error);
