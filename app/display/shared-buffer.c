#include "display/shared-buffer.h"

#include <glib/gi18n-lib.h>

/* Rows of work-items are rounded up to this, so that the driver can form full work-groups. */
#define ROW_MULTIPLE 128

static const char kernel_source[] =
    "kernel void premultiply(global const uchar4 *from, int stride, global uchar4 *to, int width)\n"
    "{\n"
    "  size_t x = get_global_id(0), y = get_global_id(1);\n"
    "  if (x >= width)\n"
    "    return;\n"
    "  uint4 pixel = convert_uint4(from[y * stride + x]);\n"
    "  pixel.xyz = (pixel.xyz * pixel.w + 127) / 255;\n"
    "  to[y * width + x] = convert_uchar4(pixel);\n"
    "}\n";

gboolean pxw_shared_buffer_check_device(const PxwDeviceInfo *info, GError **error)
{
  return info->kind == PXW_DEVICE_INTEGRATED_GPU || info->kind == PXW_DEVICE_DISCRETE_GPU ||
         pxw_route_refuse(error, _("the device is not a GPU"));
}

gboolean pxw_shared_buffer_open(PxwSharedBuffer *self, const PxwDeviceInfo *info,
                                const cl_context_properties *properties, GError **error)
{
  PxwDevice *device = pxw_device_open(info, properties, error);
  if (!device)
    return FALSE;
  self->route.device = device;
  self->queue = pxw_device_create_queue(device, error);
  cl_program program = self->queue ? pxw_device_build(device, kernel_source, error) : NULL;
  if (!program)
    return FALSE;
  cl_int status = CL_SUCCESS;
  self->kernel = clCreateKernel(program, "premultiply", &status);
  clReleaseProgram(program);
  return pxw_cl_check(status, "clCreateKernel", error);
}

static void drop_buffer(PxwSharedBuffer *self)
{
  g_clear_pointer(&self->mem, clReleaseMemObject);
  glDeleteBuffers(1, &self->buffer);
  self->buffer = 0;
  self->capacity = 0;
}

static gboolean reserve(PxwSharedBuffer *self, gsize size, GError **error)
{
  if (size <= self->capacity)
    return TRUE;
  drop_buffer(self);
  glGenBuffers(1, &self->buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, self->buffer);
  self->mem = self->allocate(self, size, error);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  if (!self->mem)
    return FALSE;
  self->capacity = size;
  return TRUE;
}

static gboolean launch(PxwSharedBuffer *self, const PxwRoutePixels *pixels, GError **error)
{
  cl_int stride = (cl_int)(pixels->stride / 4), width = pixels->width;
  const struct {
    gsize size;
    const void *value;
  } arguments[] = {
      {sizeof(cl_mem), &pixels->mem},
      {sizeof stride, &stride},
      {sizeof(cl_mem), &self->mem},
      {sizeof width, &width},
  };
  for (cl_uint i = 0; i < G_N_ELEMENTS(arguments); i++)
    if (!pxw_cl_check(clSetKernelArg(self->kernel, i, arguments[i].size, arguments[i].value),
                      "clSetKernelArg", error))
      return FALSE;
  gsize items[] = {((gsize)width + ROW_MULTIPLE - 1) / ROW_MULTIPLE * ROW_MULTIPLE, pixels->height};
  return pxw_cl_check(
      clEnqueueNDRangeKernel(self->queue, self->kernel, 2, NULL, items, NULL, 0, NULL, NULL),
      "clEnqueueNDRangeKernel", error);
}

/* Each API finishes before the other starts: GL did so at the end of the last upload. */
static gboolean write_buffer(PxwSharedBuffer *self, const PxwRoutePixels *pixels, GError **error)
{
  if (!pxw_cl_check(self->acquire(self->queue, 1, &self->mem, 0, NULL, NULL), "clEnqueueAcquire",
                    error))
    return FALSE;
  gboolean launched = launch(self, pixels, error);
  cl_int released = self->release(self->queue, 1, &self->mem, 0, NULL, NULL);
  cl_int finished = clFinish(self->queue);
  return launched && pxw_cl_check(released, "clEnqueueRelease", error) &&
         pxw_cl_check(finished, "clFinish", error);
}

gboolean pxw_shared_buffer_upload(PxwRoute *route, const PxwRoutePixels *pixels, GError **error)
{
  PxwSharedBuffer *self = (PxwSharedBuffer *)route;
  gsize row = (gsize)pixels->width * 4;
  if (!reserve(self, row * pixels->height, error) || !write_buffer(self, pixels, error))
    return FALSE;
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, self->buffer);
  pxw_texture_fill(pixels->width, pixels->height, NULL, row);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  return TRUE;
}

void pxw_shared_buffer_close(PxwRoute *route)
{
  PxwSharedBuffer *self = (PxwSharedBuffer *)route;
  drop_buffer(self);
  g_clear_pointer(&self->kernel, clReleaseKernel);
  g_clear_pointer(&self->queue, clReleaseCommandQueue);
}
