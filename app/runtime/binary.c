#include "runtime/binary.h"

#include "runtime/pocl-cache.h"

GBytes *pxw_binary_from_program(cl_program program)
{
  size_t size = 0;
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  g_autofree guchar *data = g_malloc0(size);
  if (!data ||
      clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof data, &data, NULL) != CL_SUCCESS)
    return g_bytes_new(NULL, 0);
  return g_bytes_new_take(g_steal_pointer(&data), size);
}

cl_program pxw_binary_to_program(GBytes *binary, PxwDevice *device)
{
  if (!pxw_pocl_cache_mend(binary))
    return NULL;
  size_t size = 0;
  const guchar *data = g_bytes_get_data(binary, &size);
  cl_device_id id = pxw_device_get_info(device)->id;
  cl_program program =
      clCreateProgramWithBinary(pxw_device_get_context(device), 1, &id, &size, &data, NULL, NULL);
  if (program && clBuildProgram(program, 1, &id, PXW_BUILD_OPTIONS, NULL, NULL) != CL_SUCCESS)
    g_clear_pointer(&program, clReleaseProgram);
  return program;
}
