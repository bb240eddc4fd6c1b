#include "display/vulkan-buffer.h"

#define VK_NO_PROTOTYPES
#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <vulkan/vulkan_core.h>

#include "graph/error.h"

#define HANDLE_TYPE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define MAX_GPUS 64

struct PxwVulkan {
  PFN_vkGetInstanceProcAddr look_up;
  VkInstance instance;
  VkPhysicalDevice gpu;
  VkDevice device;
  VkBuffer buffer;
  VkDeviceMemory memory;
};

/* The Vulkan function of that name. All that are used belong to version 1.1, or to the extension
 * without which the device does not open. */
#define VK(self, name) ((PFN_vk##name)(self)->look_up((self)->instance, "vk" #name))

static gboolean check(VkResult result, const char *call, GError **error)
{
  if (result != VK_SUCCESS)
    g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE, _("Vulkan’s %s failed with error %d"), call,
                result);
  return result == VK_SUCCESS;
}

static gboolean open_instance(PxwVulkan *self, GError **error)
{
  /* Never closed: drivers leave threads and exit handlers behind. */
  GModule *loader = g_module_open("libvulkan.so.1", G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (!loader || !g_module_symbol(loader, "vkGetInstanceProcAddr", (gpointer *)&self->look_up)) {
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE,
                        _("the Vulkan loader (libvulkan1) is not installed"));
    return FALSE;
  }
  VkApplicationInfo application = {
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
      .pApplicationName = "Pixweld",
      .apiVersion = VK_API_VERSION_1_1,
  };
  VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pApplicationInfo = &application,
  };
  VkInstance instance = VK_NULL_HANDLE;
  if (!check(VK(self, CreateInstance)(&info, NULL, &instance), "vkCreateInstance", error))
    return FALSE;
  self->instance = instance;
  return TRUE;
}

static gboolean has_uuid(PxwVulkan *self, VkPhysicalDevice gpu, const guint8 *uuid)
{
  VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
  VkPhysicalDeviceProperties2 properties = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
      .pNext = &id,
  };
  VK(self, GetPhysicalDeviceProperties2)(gpu, &properties);
  return memcmp(id.deviceUUID, uuid, PXW_UUID_SIZE) == 0;
}

static gboolean find_gpu(PxwVulkan *self, const guint8 *uuid, GError **error)
{
  VkPhysicalDevice gpus[MAX_GPUS];
  uint32_t count = MAX_GPUS;
  if (VK(self, EnumeratePhysicalDevices)(self->instance, &count, gpus) < VK_SUCCESS)
    count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (has_uuid(self, gpus[i], uuid)) {
      self->gpu = gpus[i];
      return TRUE;
    }
  }
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE,
                      _("no Vulkan driver is installed for this GPU"));
  return FALSE;
}

static gboolean open_device(PxwVulkan *self, GError **error)
{
  /* A device must have a queue, though nothing is ever submitted to it. */
  VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueCount = 1,
      .pQueuePriorities = &(float){1},
  };
  VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = 1,
      .ppEnabledExtensionNames = &(const char *){VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME},
  };
  VkDevice device = VK_NULL_HANDLE;
  if (!check(VK(self, CreateDevice)(self->gpu, &info, NULL, &device), "vkCreateDevice", error))
    return FALSE;
  self->device = device;
  return TRUE;
}

PxwVulkan *pxw_vulkan_new(const guint8 uuid[PXW_UUID_SIZE], GError **error)
{
  PxwVulkan *self = g_new0(PxwVulkan, 1);
  if (open_instance(self, error) && find_gpu(self, uuid, error) && open_device(self, error))
    return self;
  pxw_vulkan_free(self);
  return NULL;
}

static void drop_buffer(PxwVulkan *self)
{
  VK(self, DestroyBuffer)(self->device, self->buffer, NULL);
  VK(self, FreeMemory)(self->device, self->memory, NULL);
  self->buffer = VK_NULL_HANDLE;
  self->memory = VK_NULL_HANDLE;
}

void pxw_vulkan_free(PxwVulkan *self)
{
  if (self->device) {
    drop_buffer(self);
    VK(self, DestroyDevice)(self->device, NULL);
  }
  if (self->instance)
    VK(self, DestroyInstance)(self->instance, NULL);
  g_free(self);
}

/* Vulkan promises a buffer at least one type of memory that is on the GPU. */
static uint32_t find_memory_type(PxwVulkan *self, uint32_t allowed)
{
  VkPhysicalDeviceMemoryProperties properties;
  VK(self, GetPhysicalDeviceMemoryProperties)(self->gpu, &properties);
  for (uint32_t i = 0; i < properties.memoryTypeCount; i++)
    if ((allowed >> i & 1) &&
        (properties.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT))
      return i;
  return (uint32_t)g_bit_nth_lsf(allowed, -1);
}

static gboolean create_buffer(PxwVulkan *self, gsize size, GError **error)
{
  VkExternalMemoryBufferCreateInfo external = {
      .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
      .handleTypes = HANDLE_TYPE,
  };
  VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .pNext = &external,
      .size = size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
  };
  VkBuffer buffer = VK_NULL_HANDLE;
  if (!check(VK(self, CreateBuffer)(self->device, &info, NULL, &buffer), "vkCreateBuffer", error))
    return FALSE;
  self->buffer = buffer;
  return TRUE;
}

gsize pxw_vulkan_allocate(PxwVulkan *self, gsize size, GError **error)
{
  drop_buffer(self);
  if (!create_buffer(self, size, error))
    return 0;
  VkMemoryRequirements needs;
  VK(self, GetBufferMemoryRequirements)(self->device, self->buffer, &needs);
  VkExportMemoryAllocateInfo exported = {
      .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
      .handleTypes = HANDLE_TYPE,
  };
  VkMemoryAllocateInfo info = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &exported,
      .allocationSize = needs.size,
      .memoryTypeIndex = find_memory_type(self, needs.memoryTypeBits),
  };
  VkDeviceMemory memory = VK_NULL_HANDLE;
  if (!check(VK(self, AllocateMemory)(self->device, &info, NULL, &memory), "vkAllocateMemory",
             error))
    return 0;
  self->memory = memory;
  VkResult bound = VK(self, BindBufferMemory)(self->device, self->buffer, memory, 0);
  return check(bound, "vkBindBufferMemory", error) ? needs.size : 0;
}

int pxw_vulkan_export(PxwVulkan *self, GError **error)
{
  VkMemoryGetFdInfoKHR info = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
      .memory = self->memory,
      .handleType = HANDLE_TYPE,
  };
  int fd = -1;
  VkResult result = VK(self, GetMemoryFdKHR)(self->device, &info, &fd);
  return check(result, "vkGetMemoryFdKHR", error) ? fd : -1;
}
