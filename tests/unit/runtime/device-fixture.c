#include "device-fixture.h"

#include "runtime/workshop.h"

static PxwDevice *cpu_shaped, *gpu_shaped;

void device_fixture_init(int *argc, char ***argv)
{
  pxw_workshop_enter(*argc, *argv);
  g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

int device_fixture_run(void)
{
  int status = g_test_run();
  g_clear_pointer(&cpu_shaped, pxw_device_unref);
  g_clear_pointer(&gpu_shaped, pxw_device_unref);
  return status;
}

PxwDevice *device_fixture_get(const char *shape)
{
  gboolean gpu_shape = g_str_equal(shape, "gpu");
  PxwDevice **device = gpu_shape ? &gpu_shaped : &cpu_shaped;
  if (!*device) {
    g_autoptr(GError) error = NULL;
    g_setenv("PIXWELD_LOOP_SHAPE", shape, TRUE);
    *device = pxw_device_open_choice(NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpint(pxw_device_get_target(*device).gpu_shape, ==, gpu_shape);
  }
  return *device;
}
