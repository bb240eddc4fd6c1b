/* How much of a device's memory a plan takes for one frame, and whether the device has it. */
#pragma once

#include "runtime/device.h"

/* In bytes. Doubles, as a graph can ask for more than any integer holds. */
typedef struct {
  double pictures; /* the inputs and outputs, which each frame in flight has for itself */
  double buffers;  /* between the kernels, which the frames share */
  double largest;  /* single piece */
} PxwFootprint;

PxwFootprint pxw_footprint_measure(const PxwPlan *plan, double time, gint64 frame);
/* The part of the device's memory that so many frames in flight take. Above 1 they do not fit. */
double pxw_footprint_get_load(const PxwFootprint *footprint, const PxwDevice *device,
                              guint n_frames);
/* Sets an error that gives what is needed and what there is, followed by `advice`. */
void pxw_footprint_refuse(const PxwFootprint *footprint, const PxwDevice *device,
                          const char *advice, GError **error);
