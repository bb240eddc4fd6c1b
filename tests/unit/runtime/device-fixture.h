/* Devices that last from test to test, so that each program is built, and each compiler started,
 * only once. Every test still has empty user folders. */
#pragma once

#include "runtime/device.h"

/* These take the place of g_test_init() and g_test_run(). */
void device_fixture_init(int *argc, char ***argv);
int device_fixture_run(void);

/* The default device with the loop shape "cpu" or "gpu". It stays the fixture's. */
PxwDevice *device_fixture_get(const char *shape);
