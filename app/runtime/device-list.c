/* Finds the devices, and asks each what it is. */
#include "runtime/device.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>

const char *pxw_device_kind_name(PxwDeviceKind kind)
{
  if (kind == PXW_DEVICE_OTHER)
    return "other";
  return kind == PXW_DEVICE_CPU ? "cpu" : "gpu";
}

static char *tidy_text(const char *text)
{
  return g_strstrip(g_utf8_make_valid(text, -1));
}

static char *query_device_text(cl_device_id id, cl_device_info what)
{
  char text[1024] = "";
  clGetDeviceInfo(id, what, sizeof text - 1, text, NULL);
  return tidy_text(text);
}

static char *query_platform_name(cl_platform_id platform)
{
  char text[1024] = "";
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text - 1, text, NULL);
  return tidy_text(text);
}

gboolean pxw_device_has_extension(cl_device_id id, const char *name)
{
  size_t size = 0;
  clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
  g_autofree char *text = g_malloc0(size + 1);
  clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, size, text, NULL);
  g_auto(GStrv) names = g_strsplit(text, " ", -1);
  return g_strv_contains((const char *const *)names, name);
}

/* From cl_khr_pci_bus_info, which the headers of OpenCL 1.2 may lack. */
static char *query_pci_address(cl_device_id id)
{
  const cl_device_info bus_info = 0x410F;
  cl_uint parts[4];
  if (!pxw_device_has_extension(id, "cl_khr_pci_bus_info") ||
      clGetDeviceInfo(id, bus_info, sizeof parts, parts, NULL) != CL_SUCCESS)
    return NULL;
  return g_strdup_printf("%04x:%02x:%02x.%x", parts[0], parts[1], parts[2], parts[3]);
}

static PxwDeviceInfo *describe_device(cl_platform_id platform, cl_device_id id, guint index)
{
  PxwDeviceInfo *info = g_new(PxwDeviceInfo, 1);
  *info = (PxwDeviceInfo){
      .index = index,
      .name = query_device_text(id, CL_DEVICE_NAME),
      .kind = pxw_device_query_kind(id),
      .platform_name = query_platform_name(platform),
      .driver_version = query_device_text(id, CL_DRIVER_VERSION),
      .pci_address = query_pci_address(id),
      .platform = platform,
      .id = id,
  };
  clGetDeviceInfo(id, CL_DEVICE_VENDOR_ID, sizeof(cl_uint), &info->vendor_id, NULL);
  clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), &info->compute_units, NULL);
  clGetDeviceInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &info->memory, NULL);
  return info;
}

static void add_devices(GPtrArray *devices, cl_platform_id platform)
{
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count) != CL_SUCCESS || count == 0)
    return;
  g_autofree cl_device_id *ids = g_new0(cl_device_id, count);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids, NULL);
  for (cl_uint i = 0; i < count; i++)
    if (pxw_device_is_usable(ids[i]))
      g_ptr_array_add(devices, describe_device(platform, ids[i], devices->len));
}

static gpointer find_devices(gpointer unused)
{
  GPtrArray *devices = g_ptr_array_new();
  cl_uint count = 0;
  if (clGetPlatformIDs(0, NULL, &count) != CL_SUCCESS || count == 0)
    return devices;
  g_autofree cl_platform_id *platforms = g_new0(cl_platform_id, count);
  clGetPlatformIDs(count, platforms, NULL);
  for (cl_uint i = 0; i < count; i++)
    add_devices(devices, platforms[i]);
  return devices;
}

const GPtrArray *pxw_device_list(GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const GPtrArray *devices = g_once(&once, find_devices, NULL);
  if (devices->len > 0)
    return devices;
  g_set_error_literal(
      error, PXW_ERROR, PXW_ERROR_DEVICE,
      _("No OpenCL device was found. Install the OpenCL driver for your GPU, or "
        "PoCL to run on the CPU (on Debian and Ubuntu: "
        "sudo apt install pocl-opencl-icd). 'pixweld devices' looks for the cause."));
  return NULL;
}
