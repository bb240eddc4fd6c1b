#include "devices.h"

#include "runtime/workshop.h"

#define SHAPE_VARIABLE "PIXWELD_LOOP_SHAPE"

static PxwEngine *own_engine, *gpu_shape_engine;

static PxwEngine *open_engine(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwDevice) device = pxw_device_open_choice(g_getenv("PIXWELD_TEST_DEVICE"), &error);
  g_assert_no_error(error);
  PxwEngine *engine = pxw_engine_new(device, PXW_ENGINE_FUSED, &error);
  g_assert_no_error(error);
  return engine;
}

void init_device_test(int *argc, char ***argv)
{
  pxw_workshop_enter(*argc, *argv);
  g_test_init(argc, argv, NULL);
  own_engine = open_engine();
  if (g_getenv(SHAPE_VARIABLE) ||
      pxw_device_get_target(pxw_engine_get_device(own_engine)).gpu_shape)
    return;
  g_setenv(SHAPE_VARIABLE, "gpu", TRUE);
  gpu_shape_engine = open_engine();
}

PxwEngine *get_engine(gboolean gpu_shape)
{
  return gpu_shape && gpu_shape_engine ? gpu_shape_engine : own_engine;
}

int finish_device_test(void)
{
  int status = g_test_run();
  g_clear_pointer(&own_engine, pxw_engine_free);
  g_clear_pointer(&gpu_shape_engine, pxw_engine_free);
  return status;
}
