#include "executor/device-kind.h"

#include <stdlib.h>
#include <string.h>

static bool query_flag(cl_device_id id, cl_uint what)
{
  cl_bool flag = CL_FALSE;
  clGetDeviceInfo(id, what, sizeof flag, &flag, NULL);
  return flag != CL_FALSE;
}

bool pxw_device_is_usable(cl_device_id id)
{
  return query_flag(id, CL_DEVICE_AVAILABLE) && query_flag(id, CL_DEVICE_COMPILER_AVAILABLE);
}

PxwDeviceKind pxw_device_query_kind(cl_device_id id)
{
  cl_device_type type = 0;
  clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
  /* Simulators claim every type at once, and must not win over a real GPU. */
  if (type & CL_DEVICE_TYPE_CPU)
    return type & CL_DEVICE_TYPE_GPU ? PXW_DEVICE_OTHER : PXW_DEVICE_CPU;
  if (!(type & CL_DEVICE_TYPE_GPU))
    return PXW_DEVICE_OTHER;
  return query_flag(id, CL_DEVICE_HOST_UNIFIED_MEMORY) ? PXW_DEVICE_INTEGRATED_GPU
                                                       : PXW_DEVICE_DISCRETE_GPU;
}

bool pxw_device_kind_wants_gpu_shape(PxwDeviceKind kind)
{
  const char *forced = getenv("PIXWELD_LOOP_SHAPE");
  if (forced && (strcmp(forced, "gpu") == 0 || strcmp(forced, "cpu") == 0))
    return forced[0] == 'g';
  return kind != PXW_DEVICE_CPU;
}
