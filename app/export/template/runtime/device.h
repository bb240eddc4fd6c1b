/* Chooses an OpenCL device, and builds programs for it. */
#pragma once

#include "executor/fault.h"
#include "variants.h"

typedef struct {
  cl_device_id id;
  cl_context context;
  cl_command_queue queue;
  char name[256];
  bool gpu_shape;
  size_t max_group_size;
  cl_ulong local_memory;
} PxwDevice;

/* `choice` is as for pxw_create(). Close the device even after a failure. */
bool pxw_device_open(PxwDevice *device, const char *choice, PxwFault *fault);
void pxw_device_close(PxwDevice *device);

bool pxw_device_suits(const PxwDevice *device, const PxwVariant *variant);
cl_program pxw_device_build(const PxwDevice *device, const PxwSource *source, bool blue_first,
                            PxwFault *fault);
