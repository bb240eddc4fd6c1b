/* How fast a device's memory is, as a yardstick for kernels. */
#pragma once

#include "runtime/device.h"

/* The bytes a second that a large copy reads and writes, or 0 if the device cannot say. The first
 * call for a device measures, which blocks for a moment; later ones remember. Builds no kernel. */
double pxw_device_measure_bandwidth(PxwDevice *device);
