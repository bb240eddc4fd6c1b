#include "device.h"

#include "executor/device-kind.h"
#include "platform.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LISTED 32

typedef struct {
  cl_platform_id platform;
  cl_device_id id;
  int index;
  char name[256];
  PxwDeviceKind kind;
  cl_ulong memory;
} Candidate;

static int list_candidates(Candidate *candidates)
{
  cl_platform_id platforms[MAX_LISTED] = {NULL};
  int count = 0;
  clGetPlatformIDs(MAX_LISTED, platforms, NULL);
  for (int p = 0; p < MAX_LISTED && platforms[p]; p++) {
    cl_device_id ids[MAX_LISTED] = {NULL};
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_LISTED, ids, NULL);
    for (int i = 0; i < MAX_LISTED && ids[i] && count < MAX_LISTED; i++) {
      if (!pxw_device_is_usable(ids[i]))
        continue;
      Candidate *found = &candidates[count];
      *found = (Candidate){.platform = platforms[p],
                           .id = ids[i],
                           .index = count,
                           .kind = pxw_device_query_kind(ids[i])};
      clGetDeviceInfo(ids[i], CL_DEVICE_NAME, sizeof found->name - 1, found->name, NULL);
      clGetDeviceInfo(ids[i], CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &found->memory, NULL);
      count++;
    }
  }
  return count;
}

/* Ignores case. */
static bool contains(const char *text, const char *part)
{
  for (; *text; text++) {
    size_t i = 0;
    while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
      i++;
    if (!part[i])
      return true;
  }
  return false;
}

static bool matches(const Candidate *candidate, const char *choice)
{
  if (!choice || !*choice)
    return true;
  size_t length = strlen(choice);
  if (length == 3 && contains(choice, "cpu"))
    return candidate->kind == PXW_DEVICE_CPU;
  if (length == 3 && contains(choice, "gpu"))
    return candidate->kind >= PXW_DEVICE_INTEGRATED_GPU;
  /* Longer numbers are models, such as 4090. */
  if (length <= 2 && strspn(choice, "0123456789") == length)
    return strtol(choice, NULL, 10) == candidate->index;
  return contains(candidate->name, choice);
}

static bool choose(const char *choice, Candidate *chosen, PxwFault *fault)
{
  Candidate candidates[MAX_LISTED];
  int count = list_candidates(candidates);
  if (count == 0)
    return pxw_fault_set(fault, "There is no OpenCL device. Install the OpenCL driver of your "
                                "graphics card, or PoCL for the processor.");
  const Candidate *best = NULL;
  for (const Candidate *next = candidates; next < candidates + count; next++)
    if (matches(next, choice) && (!best || next->kind > best->kind ||
                                  (next->kind == best->kind && next->memory > best->memory)))
      best = next;
  if (!best)
    return pxw_fault_set(fault, "No OpenCL device matches '%s'. The first of %d is '%s'.", choice,
                         count, candidates[0].name);
  *chosen = *best;
  return true;
}

bool pxw_device_open(PxwDevice *device, const char *choice, PxwFault *fault)
{
  Candidate chosen = {.platform = NULL};
  if (!pxw_opencl_load(fault) || !choose(choice, &chosen, fault))
    return false;
  *device = (PxwDevice){.id = chosen.id, .gpu_shape = pxw_device_kind_wants_gpu_shape(chosen.kind)};
  memcpy(device->name, chosen.name, sizeof device->name);
  clGetDeviceInfo(chosen.id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t), &device->max_group_size,
                  NULL);
  clGetDeviceInfo(chosen.id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong), &device->local_memory,
                  NULL);

  cl_int status = CL_SUCCESS;
  cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)chosen.platform,
                                        0};
  device->context = clCreateContext(properties, 1, &chosen.id, NULL, NULL, &status);
  if (!pxw_fault_check(fault, status, "clCreateContext"))
    return false;
  device->queue =
      clCreateCommandQueue(device->context, chosen.id, CL_QUEUE_PROFILING_ENABLE, &status);
  return pxw_fault_check(fault, status, "clCreateCommandQueue");
}

void pxw_device_close(PxwDevice *device)
{
  if (device->queue)
    clReleaseCommandQueue(device->queue);
  if (device->context)
    clReleaseContext(device->context);
}

/* Kernels of the CPU shape ask nothing of a device, so they also serve a GPU that is too small. */
bool pxw_device_suits(const PxwDevice *device, const PxwVariant *variant)
{
  return !variant->plan->gpu_shape ||
         (device->gpu_shape && device->max_group_size >= variant->group_size &&
          device->local_memory >= variant->local_memory);
}

static void explain_build(const PxwDevice *device, cl_program program, const PxwSource *source,
                          PxwFault *fault)
{
  size_t size = 0;
  clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = calloc(size + 1, 1);
  if (log)
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  pxw_fault_set(fault, "The driver could not build %s: %s", source->file, log ? log : "");
  free(log);
}

/* How many pixels a kernel of the CPU shape makes at once. */
static int count_lanes(const PxwDevice *device)
{
  cl_uint native = 0;
  clGetDeviceInfo(device->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof native, &native, NULL);
  return native >= 16 ? 16 : native >= 8 ? 8 : 4;
}

cl_program pxw_device_build(const PxwDevice *device, const PxwSource *source, bool blue_first,
                            PxwFault *fault)
{
  cl_int status = CL_SUCCESS;
  cl_program program = clCreateProgramWithSource(device->context, (cl_uint)source->n_lines,
                                                 source->lines, NULL, &status);
  if (!pxw_fault_check(fault, status, "clCreateProgramWithSource"))
    return NULL;
  char options[sizeof PXW_BUILD_OPTIONS + 64];
  (void)snprintf(options, sizeof options, "%s -DLANES=%d%s", PXW_BUILD_OPTIONS, count_lanes(device),
                 blue_first ? " -DBLUE_FIRST" : "");
  status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
  if (pxw_fault_check(fault, status, "clBuildProgram"))
    return program;
  if (status == CL_BUILD_PROGRAM_FAILURE)
    explain_build(device, program, source, fault);
  clReleaseProgram(program);
  return NULL;
}
