/* What the routes that stay on the GPU have in common: a kernel writes to a buffer that OpenGL
 * sees too, and OpenGL fills the texture from that. They differ in how the buffer is made. */
#pragma once

#include "display/gl.h"
#include "display/route.h"

typedef struct PxwSharedBuffer PxwSharedBuffer;

/* Passes buffers from one API to the other, like clEnqueueAcquireGLObjects(). */
typedef cl_int(CL_API_CALL *PxwHandOverFunc)(cl_command_queue queue, cl_uint n_mems,
                                             const cl_mem *mems, cl_uint n_events,
                                             const cl_event *events, cl_event *event);

struct PxwSharedBuffer {
  PxwRoute route;

  /* Set by the route. `allocate` gives storage to `buffer`, which is new and bound to
   * GL_PIXEL_UNPACK_BUFFER, and returns OpenCL's view of it. */
  cl_mem (*allocate)(PxwSharedBuffer *self, gsize size, GError **error);
  PxwHandOverFunc acquire, release;

  cl_command_queue queue;
  cl_kernel kernel;
  GLuint buffer;
  cl_mem mem;
  gsize capacity;
};

/* Fails unless the device is a GPU. Other drivers accept sharing and fail later, or abort. */
gboolean pxw_shared_buffer_check_device(const PxwDeviceInfo *info, GError **error);
/* Opens the device with these context properties, which may be NULL. */
gboolean pxw_shared_buffer_open(PxwSharedBuffer *self, const PxwDeviceInfo *info,
                                const cl_context_properties *properties, GError **error);

/* For PxwRouteClass. */
gboolean pxw_shared_buffer_upload(PxwRoute *route, const PxwRoutePixels *pixels, GError **error);
void pxw_shared_buffer_close(PxwRoute *route);
