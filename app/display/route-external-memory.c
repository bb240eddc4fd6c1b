/* The route through memory that Vulkan allocates and that OpenCL and OpenGL each import as a file
 * descriptor. It serves NVIDIA under EGL, where cl_khr_gl_sharing fails. */
#include "display/shared-buffer.h"
#include "display/vulkan-buffer.h"

#include <CL/cl_ext.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <gmodule.h>

/* clCreateBufferWithProperties() of OpenCL 3.0, which an older loader lacks. */
typedef cl_mem(CL_API_CALL *ImportFunc)(cl_context context, const cl_ulong *properties,
                                        cl_mem_flags flags, size_t size, void *host,
                                        cl_int *status);

typedef struct {
  PxwSharedBuffer shared;
  ImportFunc import;
  PxwVulkan *vulkan;
  GLuint memory;
} ExternalRoute;

static gboolean find_functions(ExternalRoute *self, const PxwDeviceInfo *info, GError **error)
{
  self->shared.acquire = (PxwHandOverFunc)clGetExtensionFunctionAddressForPlatform(
      info->platform, "clEnqueueAcquireExternalMemObjectsKHR");
  self->shared.release = (PxwHandOverFunc)clGetExtensionFunctionAddressForPlatform(
      info->platform, "clEnqueueReleaseExternalMemObjectsKHR");
  if (!pxw_device_has_extension(info->id, "cl_khr_external_memory_opaque_fd") ||
      !self->shared.acquire || !self->shared.release)
    return pxw_route_refuse(error, _("the OpenCL driver cannot import memory"));

  GModule *program = g_module_open(NULL, G_MODULE_BIND_LAZY);
  g_module_symbol(program, "clCreateBufferWithProperties", (gpointer *)&self->import);
  g_module_close(program);
  if (!self->import)
    return pxw_route_refuse(error, _("the OpenCL loader is older than version 3.0"));
  return epoxy_has_gl_extension("GL_EXT_memory_object_fd") ||
         pxw_route_refuse(error, _("the OpenGL driver cannot import memory"));
}

static gboolean gl_runs_on(const guint8 *uuid)
{
  GLint count = 0;
  glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
  for (GLint i = 0; i < count; i++) {
    guint8 other[GL_UUID_SIZE_EXT] = {0};
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, i, other);
    if (memcmp(other, uuid, sizeof other) == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean open_vulkan(ExternalRoute *self, const PxwDeviceInfo *info, GError **error)
{
  guint8 uuid[PXW_UUID_SIZE];
  if (!pxw_cl_check(clGetDeviceInfo(info->id, CL_DEVICE_UUID_KHR, sizeof uuid, uuid, NULL),
                    "clGetDeviceInfo", error))
    return FALSE;
  if (!gl_runs_on(uuid))
    return pxw_route_refuse(error, _("another GPU draws the window"));
  self->vulkan = pxw_vulkan_new(uuid, error);
  return self->vulkan != NULL;
}

/* Both imports take over their descriptor, but only if they succeed. */

static gboolean import_to_gl(ExternalRoute *self, gsize size, gsize memory_size, GError **error)
{
  int fd = pxw_vulkan_export(self->vulkan, error);
  if (fd < 0)
    return FALSE;
  glCreateMemoryObjectsEXT(1, &self->memory);
  glImportMemoryFdEXT(self->memory, memory_size, GL_HANDLE_TYPE_OPAQUE_FD_EXT, fd);
  if (!pxw_gl_finish(error)) {
    g_close(fd, NULL);
    return FALSE;
  }
  glBufferStorageMemEXT(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)size, self->memory, 0);
  return pxw_gl_finish(error);
}

static cl_mem import_to_cl(ExternalRoute *self, gsize memory_size, GError **error)
{
  int fd = pxw_vulkan_export(self->vulkan, error);
  if (fd < 0)
    return NULL;
  const cl_ulong properties[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, fd, 0};
  cl_int status = CL_SUCCESS;
  cl_mem mem = self->import(pxw_device_get_context(self->shared.route.device), properties,
                            CL_MEM_READ_WRITE, memory_size, NULL, &status);
  if (pxw_cl_check(status, "clCreateBufferWithProperties", error))
    return mem;
  g_close(fd, NULL);
  return NULL;
}

static void drop_gl_memory(ExternalRoute *self)
{
  if (self->memory)
    glDeleteMemoryObjectsEXT(1, &self->memory);
  self->memory = 0;
}

static cl_mem allocate(PxwSharedBuffer *shared, gsize size, GError **error)
{
  ExternalRoute *self = (ExternalRoute *)shared;
  drop_gl_memory(self);
  gsize memory_size = pxw_vulkan_allocate(self->vulkan, size, error);
  if (!memory_size || !import_to_gl(self, size, memory_size, error))
    return NULL;
  return import_to_cl(self, memory_size, error);
}

static gboolean open_external(PxwRoute *route, const PxwDeviceInfo *info, GError **error)
{
  ExternalRoute *self = (ExternalRoute *)route;
  self->shared.allocate = allocate;
  return pxw_shared_buffer_check_device(info, error) && find_functions(self, info, error) &&
         open_vulkan(self, info, error) && pxw_shared_buffer_open(&self->shared, info, NULL, error);
}

static void close_external(PxwRoute *route)
{
  ExternalRoute *self = (ExternalRoute *)route;
  pxw_shared_buffer_close(route);
  drop_gl_memory(self);
  g_clear_pointer(&self->vulkan, pxw_vulkan_free);
}

const PxwRouteClass pxw_route_external_memory = {
    .id = "external-memory",
    /* Translators: a way for pictures to reach the screen without leaving the GPU. */
    .name = N_("External memory"),
    .on_device = TRUE,
    .size = sizeof(ExternalRoute),
    .open = open_external,
    .upload = pxw_shared_buffer_upload,
    .close = close_external,
};
