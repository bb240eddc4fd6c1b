/* What sort of device an OpenCL device is, which decides its rank and the shape of its kernels. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

/* Slowest first. */
typedef enum {
  PXW_DEVICE_OTHER,
  PXW_DEVICE_CPU,
  PXW_DEVICE_INTEGRATED_GPU,
  PXW_DEVICE_DISCRETE_GPU,
} PxwDeviceKind;

/* Whether it is available and has a compiler. */
bool pxw_device_is_usable(cl_device_id id);
PxwDeviceKind pxw_device_query_kind(cl_device_id id);
/* PIXWELD_LOOP_SHAPE=cpu or gpu in the environment overrides the shape that suits the kind. */
bool pxw_device_kind_wants_gpu_shape(PxwDeviceKind kind);
