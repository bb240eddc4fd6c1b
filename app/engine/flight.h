/* One frame on its way through the device: upload, kernels and download. */
#pragma once

#include "engine/bus.h"
#include "engine/tiers.h"

typedef struct PxwFlight PxwFlight;

/* Enqueues the frame without waiting. `uploaded` (of PxwCargo) holds the inputs of the frame
 * before, which are used again where they fit, and comes back with those of this one. */
PxwFlight *pxw_flight_start(const PxwRequest *request, const PxwTier *tier, PxwBus *bus,
                            cl_command_queue queue, GPtrArray *uploaded, GError **error);
/* Waits for the frame and frees the flight. */
PxwResult *pxw_flight_finish(PxwFlight *flight, GError **error);
