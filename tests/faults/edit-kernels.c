/* Preloaded by tests to plant a fault: in each program whose source holds $EDIT_KERNELS_WITH, the
 * text $EDIT_KERNELS_FROM becomes $EDIT_KERNELS_TO. Only devices whose names hold $EDIT_KERNELS_ON
 * are affected. Use a cache folder of its own. */
#define _GNU_SOURCE
#include <CL/cl.h>
#include <dlfcn.h>
#include <glib.h>

static gboolean is_affected(cl_context context)
{
  cl_device_id device = NULL;
  char name[256] = "";
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
  return strstr(name, g_getenv("EDIT_KERNELS_ON")) != NULL;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
  g_assert(count == 1 && !lengths);
  g_autoptr(GString) source = g_string_new(strings[0]);
  if (is_affected(context) && strstr(source->str, g_getenv("EDIT_KERNELS_WITH")))
    g_string_replace(source, g_getenv("EDIT_KERNELS_FROM"), g_getenv("EDIT_KERNELS_TO"), 0);

  typeof(clCreateProgramWithSource) *create = dlsym(RTLD_NEXT, "clCreateProgramWithSource");
  return create(context, 1, (const char *[]){source->str}, NULL, errcode_ret);
}
