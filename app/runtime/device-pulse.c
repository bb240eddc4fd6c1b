#include "runtime/device-pulse.h"

gboolean pxw_device_has_pulse(PxwDevice *device)
{
  static const cl_uint word;
  cl_command_queue queue = pxw_device_create_queue(device, NULL);
  cl_mem buffer = clCreateBuffer(pxw_device_get_context(device), 0, sizeof word, NULL, NULL);
  cl_event written = NULL;

  gboolean answers = queue && buffer &&
                     clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof word, &word, 0, NULL,
                                          &written) == CL_SUCCESS &&
                     clWaitForEvents(1, &written) == CL_SUCCESS;
  g_clear_pointer(&written, clReleaseEvent);
  g_clear_pointer(&buffer, clReleaseMemObject);
  g_clear_pointer(&queue, clReleaseCommandQueue);
  return answers;
}
