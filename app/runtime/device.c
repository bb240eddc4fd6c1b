#include "runtime/device.h"

#include "executor/pool.h"
#include "graph/error.h"
#include "runtime/programs.h"

#include <glib/gi18n-lib.h>

struct PxwDevice {
  const PxwDeviceInfo *info;
  cl_context context;
  PxwTarget target;
  int group_limit; /* atomic; takes the place of the target's, and only falls */
  PxwMemoryLimits limits;
  PxwPrograms *programs;
};

gboolean pxw_propagate_fault(const PxwFault *fault, GError **error)
{
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE, fault->message);
  return FALSE;
}

gboolean pxw_cl_check(cl_int status, const char *call, GError **error)
{
  PxwFault fault;
  return pxw_fault_check(&fault, status, call) || pxw_propagate_fault(&fault, error);
}

/* Work-groups are rows, so the limit on their first side counts too. */
static int query_group_size(cl_device_id id)
{
  size_t in_all = 1, sides[16] = {G_MAXINT};
  clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof in_all, &in_all, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL);
  return (int)CLAMP(MIN(in_all, sides[0]), 1, G_MAXINT);
}

static PxwTarget query_target(const PxwDeviceInfo *info)
{
  size_t argument_bytes = 0;
  cl_ulong local_memory = 0;
  cl_uint lanes = 1;
  clGetDeviceInfo(info->id, CL_DEVICE_MAX_PARAMETER_SIZE, sizeof argument_bytes, &argument_bytes,
                  NULL);
  clGetDeviceInfo(info->id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_memory, &local_memory, NULL);
  clGetDeviceInfo(info->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof lanes, &lanes, NULL);

  gboolean gpu_shape = pxw_device_kind_wants_gpu_shape(info->kind);
  return (PxwTarget){
      .gpu_shape = gpu_shape,
      .max_group_size = query_group_size(info->id),
      .local_memory = local_memory,
      .vector_lanes = (int)lanes,
      .argument_bytes = argument_bytes,
  };
}

static gboolean query_limits(const PxwDeviceInfo *info, PxwMemoryLimits *limits, GError **error)
{
  cl_ulong largest = info->memory;
  clGetDeviceInfo(info->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest, NULL);
  *limits = (PxwMemoryLimits){.total = info->memory, .largest = largest};

  const char *text = g_getenv("PIXWELD_MEMORY_LIMIT");
  guint64 megabytes = 0;
  if (!text || !*text)
    return TRUE;
  if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT32, &megabytes, NULL)) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
                _("PIXWELD_MEMORY_LIMIT takes a number of megabytes, such as 2000, not '%s'."),
                text);
    return FALSE;
  }
  limits->total = MIN(info->memory, megabytes * (guint64)PXW_MEGABYTE);
  limits->capped = limits->total < info->memory;
  return TRUE;
}

static cl_context create_context(const PxwDeviceInfo *info, const cl_context_properties *extra,
                                 GError **error)
{
  g_autoptr(GArray) properties = g_array_new(TRUE, TRUE, sizeof(cl_context_properties));
  cl_context_properties platform[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)info->platform};
  g_array_append_vals(properties, platform, 2);
  for (; extra && *extra; extra += 2)
    g_array_append_vals(properties, extra, 2);

  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(&g_array_index(properties, cl_context_properties, 0), 1,
                                       &info->id, NULL, NULL, &status);
  if (pxw_cl_check(status, "clCreateContext", error))
    return context;
  g_prefix_error(error, "%s: ", info->name);
  return NULL;
}

PxwDevice *pxw_device_open(const PxwDeviceInfo *info, const cl_context_properties *properties,
                           GError **error)
{
  PxwMemoryLimits limits;
  cl_context context =
      query_limits(info, &limits, error) ? create_context(info, properties, error) : NULL;
  if (!context)
    return NULL;
  PxwDevice *device = g_atomic_rc_box_new0(PxwDevice);
  device->info = info;
  device->context = context;
  device->target = query_target(info);
  device->group_limit = device->target.max_group_size;
  device->limits = limits;
  device->programs = pxw_programs_new(device);
  return device;
}

PxwDevice *pxw_device_ref(PxwDevice *device)
{
  return g_atomic_rc_box_acquire(device);
}

static void clear_device(gpointer data)
{
  PxwDevice *device = data;
  pxw_programs_free(device->programs);
  clReleaseContext(device->context);
}

void pxw_device_unref(PxwDevice *device)
{
  g_atomic_rc_box_release_full(device, clear_device);
}

const PxwDeviceInfo *pxw_device_get_info(const PxwDevice *device)
{
  return device->info;
}

cl_context pxw_device_get_context(const PxwDevice *device)
{
  return device->context;
}

PxwTarget pxw_device_get_target(const PxwDevice *device)
{
  PxwTarget target = device->target;
  target.max_group_size = g_atomic_int_get(&device->group_limit);
  return target;
}

gsize pxw_device_get_group_limit(const PxwDevice *device, cl_kernel kernel)
{
  size_t limit = device->target.max_group_size;
  clGetKernelWorkGroupInfo(kernel, device->info->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit,
                           &limit, NULL);
  return CLAMP(limit, 1, (gsize)device->target.max_group_size);
}

static void lower_group_limit(PxwDevice *device, gsize limit)
{
  int wanted = 1 << (g_bit_storage(limit) - 1), now = g_atomic_int_get(&device->group_limit);
  while (now > wanted && !g_atomic_int_compare_and_exchange(&device->group_limit, now, wanted))
    now = g_atomic_int_get(&device->group_limit);
}

gboolean pxw_device_admit_plan(PxwDevice *device, const PxwPlan *plan, const cl_program *programs)
{
  gboolean admitted = TRUE;
  for (int i = 0; i < plan->n_launches; i++) {
    const PxwPlanLaunch *launch = &plan->launches[i];
    gsize size = (gsize)launch->group_size[0] * launch->group_size[1];
    /* A kernel that cannot be made is for the executor to report. */
    cl_kernel kernel =
        size > 1 ? clCreateKernel(programs[launch->program], launch->entry, NULL) : NULL;
    gsize limit = kernel ? pxw_device_get_group_limit(device, kernel) : size;
    g_clear_pointer(&kernel, clReleaseKernel);
    if (limit < size) {
      lower_group_limit(device, limit);
      admitted = FALSE;
    }
  }
  return admitted;
}

PxwMemoryLimits pxw_device_get_memory_limits(const PxwDevice *device)
{
  return device->limits;
}

PxwPrograms *pxw_device_get_programs(const PxwDevice *device)
{
  return device->programs;
}

cl_command_queue pxw_device_create_queue(PxwDevice *device, GError **error)
{
  cl_int status = CL_SUCCESS;
  cl_command_queue queue =
      clCreateCommandQueue(device->context, device->info->id, CL_QUEUE_PROFILING_ENABLE, &status);
  return pxw_cl_check(status, "clCreateCommandQueue", error) ? queue : NULL;
}

cl_program pxw_device_build(PxwDevice *device, const char *source, GError **error)
{
  g_autoptr(PxwRecipe) recipe = pxw_recipe_new(source, NULL, 0);
  return pxw_programs_get(device->programs, recipe, NULL, error);
}

guint pxw_device_count_builds(const PxwDevice *device)
{
  return pxw_programs_count_builds(device->programs);
}

static double measure_until_end(cl_event first, cl_profiling_info moment, cl_event last)
{
  cl_ulong start = 0, end = 0;
  if (clGetEventProfilingInfo(first, moment, sizeof start, &start, NULL) != CL_SUCCESS)
    return 0;
  clGetEventProfilingInfo(last, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  return end > start ? (double)(end - start) * 1e-6 : 0;
}

double pxw_event_get_milliseconds(cl_event event)
{
  return measure_until_end(event, CL_PROFILING_COMMAND_START, event);
}

double pxw_events_get_milliseconds_between(cl_event earlier, cl_event later)
{
  return measure_until_end(earlier, CL_PROFILING_COMMAND_END, later);
}
