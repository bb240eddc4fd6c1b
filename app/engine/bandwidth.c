#include "engine/bandwidth.h"

#include "engine/copy.h"

#include <math.h>

/* Of each end of the copy: beyond the caches, yet quick to fill. */
#define HOST_BYTES ((gsize)64 << 20)
#define DEVICE_BYTES ((gsize)256 << 20)
#define ROW_BYTES 16384
/* The fastest counts, as the first maps the memory and any may be disturbed. */
#define ROUNDS 4

static double to_bandwidth(gsize bytes, double milliseconds)
{
  return milliseconds > 0 ? 2.0 * (double)bytes / milliseconds * 1000 : 0;
}

/* A CPU driver copies buffers on one core, while kernels use them all. */
static double measure_host(void)
{
  g_autofree char *memory = g_try_malloc(2 * HOST_BYTES);
  if (!memory)
    return 0;
  memset(memory, 1, HOST_BYTES);
  PxwFrame from = {.width = ROW_BYTES / 4,
                   .height = HOST_BYTES / ROW_BYTES,
                   .planes = {memory},
                   .strides = {ROW_BYTES}};
  PxwFrame to = from;
  to.planes[0] = memory + HOST_BYTES;

  double best = 0;
  for (int i = 0; i < ROUNDS; i++)
    best = fmax(best, to_bandwidth(HOST_BYTES, pxw_copy_frame(&to, &from)));
  return best;
}

/* From the first half of `buffer` to the second. */
static double time_copy(cl_command_queue queue, cl_mem buffer, gsize bytes)
{
  cl_event event;
  if (clEnqueueCopyBuffer(queue, buffer, buffer, 0, bytes, bytes, 0, NULL, &event) != CL_SUCCESS)
    return 0;
  double milliseconds =
      clWaitForEvents(1, &event) == CL_SUCCESS ? pxw_event_get_milliseconds(event) : 0;
  clReleaseEvent(event);
  return milliseconds;
}

static double measure_device(PxwDevice *device)
{
  cl_command_queue queue = pxw_device_create_queue(device, NULL);
  if (!queue)
    return 0;
  gsize bytes = MIN(DEVICE_BYTES, pxw_device_get_memory_limits(device).largest / 4);
  cl_mem buffer =
      clCreateBuffer(pxw_device_get_context(device), CL_MEM_READ_WRITE, 2 * bytes, NULL, NULL);
  double best = 0;
  for (int i = 0; buffer && i < ROUNDS; i++)
    best = fmax(best, to_bandwidth(bytes, time_copy(queue, buffer, bytes)));
  g_clear_pointer(&buffer, clReleaseMemObject);
  clReleaseCommandQueue(queue);
  return best;
}

double pxw_device_measure_bandwidth(PxwDevice *device)
{
  static GMutex lock;
  static GHashTable *known; /* PxwDeviceInfo -> double */

  const PxwDeviceInfo *info = pxw_device_get_info(device);
  g_mutex_lock(&lock);
  if (!known)
    known = g_hash_table_new(NULL, NULL);
  double *bandwidth = g_hash_table_lookup(known, info);
  if (!bandwidth) {
    bandwidth = g_new(double, 1);
    *bandwidth = info->kind == PXW_DEVICE_CPU ? measure_host() : measure_device(device);
    g_hash_table_insert(known, (gpointer)info, bandwidth);
  }
  g_mutex_unlock(&lock);
  return *bandwidth;
}
