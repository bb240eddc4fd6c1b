/* One frame on its way through the device: upload, kernels and download. */
#pragma once

#include "engine/bus.h"
#include "engine/tiers.h"

typedef struct PxwFlight PxwFlight;

/* What the flights of one engine share. */
typedef struct {
  PxwDevice *device;
  cl_command_queue queue; /* for kernels */
  PxwBus *bus;
  GPtrArray *uploaded; /* of PxwCargo: the last flight's inputs, which the next may use again */
} PxwRunway;

/* A result so far without outputs, and with times of 0. */
PxwResult *pxw_result_new(const PxwRequest *request, const PxwTier *tier);

/* Enqueues the frame without waiting. */
PxwFlight *pxw_flight_start(const PxwRequest *request, const PxwTier *tier, const PxwRunway *runway,
                            GError **error);
/* Waits for the frame and frees the flight. */
PxwResult *pxw_flight_finish(PxwFlight *flight, GError **error);
