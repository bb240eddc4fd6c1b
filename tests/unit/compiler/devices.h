/* The device that the compiler's tests run kernels on: $PIXWELD_TEST_DEVICE, or the default. */
#pragma once

#include "engine/engine.h"

/* Stands in for g_test_init(). */
void init_device_test(int *argc, char ***argv);
/* An engine that lasts until finish_device_test(). A CPU device runs a GPU's loops if asked to,
 * unless PIXWELD_LOOP_SHAPE decides; any other keeps to its own. */
PxwEngine *get_engine(gboolean gpu_shape);
/* Stands in for g_test_run(). */
int finish_device_test(void);
