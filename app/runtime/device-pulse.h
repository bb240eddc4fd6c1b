/* Tells a device that is lost from one that has only failed a frame. Safe on any thread. */
#pragma once

#include "runtime/device.h"

/* Whether the device still carries out the smallest of commands. Builds nothing. */
gboolean pxw_device_has_pulse(PxwDevice *device);
