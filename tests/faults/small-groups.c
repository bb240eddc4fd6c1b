/* Preloaded by tests, it stands for a GPU whose kernels take so many registers that their
 * work-groups must be smaller than the device's largest. */
#define _GNU_SOURCE
#include <CL/cl.h>
#include <dlfcn.h>

#define LIMIT 48

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
  typeof(clGetKernelWorkGroupInfo) *get = dlsym(RTLD_NEXT, "clGetKernelWorkGroupInfo");
  cl_int status =
      get(kernel, device, param_name, param_value_size, param_value, param_value_size_ret);
  if (param_name == CL_KERNEL_WORK_GROUP_SIZE && param_value)
    *(size_t *)param_value = LIMIT;
  return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
  if (local_work_size && local_work_size[0] > LIMIT)
    return CL_INVALID_WORK_GROUP_SIZE;
  typeof(clEnqueueNDRangeKernel) *enqueue = dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel");
  return enqueue(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                 local_work_size, num_events_in_wait_list, event_wait_list, event);
}
