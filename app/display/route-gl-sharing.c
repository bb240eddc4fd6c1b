/* The route through cl_khr_gl_sharing. It is tried whether or not the device lists the extension,
 * as NVIDIA's data-center GPUs have it without saying so. */
#include "display/shared-buffer.h"
#include "display/window-system.h"

#include <CL/cl_gl.h>
#include <glib/gi18n-lib.h>

static cl_mem allocate(PxwSharedBuffer *self, gsize size, GError **error)
{
  glBufferData(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
  if (!pxw_gl_finish(error))
    return NULL;
  cl_int status = CL_SUCCESS;
  cl_mem mem = clCreateFromGLBuffer(pxw_device_get_context(self->route.device), CL_MEM_WRITE_ONLY,
                                    self->buffer, &status);
  return pxw_cl_check(status, "clCreateFromGLBuffer", error) ? mem : NULL;
}

static gboolean open_gl_sharing(PxwRoute *route, const PxwDeviceInfo *info, GError **error)
{
  PxwSharedBuffer *self = (PxwSharedBuffer *)route;
  cl_context_properties properties[PXW_WINDOW_SYSTEM_N_PROPERTIES];
  if (!pxw_shared_buffer_check_device(info, error))
    return FALSE;
  if (!pxw_window_system_describe(properties))
    return pxw_route_refuse(error, _("the OpenGL context comes from neither EGL nor GLX"));
  self->allocate = allocate;
  self->acquire = clEnqueueAcquireGLObjects;
  self->release = clEnqueueReleaseGLObjects;
  return pxw_shared_buffer_open(self, info, properties, error);
}

const PxwRouteClass pxw_route_gl_sharing = {
    .id = "gl-sharing",
    /* Translators: a way for pictures to reach the screen without leaving the GPU. */
    .name = N_("OpenGL sharing"),
    .on_device = TRUE,
    .size = sizeof(PxwSharedBuffer),
    .open = open_gl_sharing,
    .upload = pxw_shared_buffer_upload,
    .close = pxw_shared_buffer_close,
};
