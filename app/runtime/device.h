/* The OpenCL devices of this machine, and an open one with its context. Safe on any thread. */
#pragma once

#include "compiler/compiler.h"
#include "executor/device-kind.h"
#include "executor/fault.h"

/* Lives as long as the process. */
typedef struct {
  guint index;
  char *name;
  PxwDeviceKind kind;
  char *platform_name, *driver_version;
  guint vendor_id;   /* of a GPU, its maker's number on the PCI bus */
  char *pci_address; /* such as "0000:01:00.0", or NULL */
  guint compute_units;
  guint64 memory; /* bytes */
  cl_platform_id platform;
  cl_device_id id;
} PxwDeviceInfo;

/* "cpu", "gpu" or "other". */
const char *pxw_device_kind_name(PxwDeviceKind kind);

gboolean pxw_device_has_extension(cl_device_id id, const char *name);

/* Of PxwDeviceInfo, owned by the runtime. Fails, with the cure, if there is no device. The first
 * call loads the drivers. */
const GPtrArray *pxw_device_list(GError **error);
/* `choice` is "cpu", "gpu", an index, part of a name, or NULL for the fastest kind present. Of the
 * devices that match, it gives the fastest that passes its self-test, which may take a second. */
const PxwDeviceInfo *pxw_device_find(const char *choice, GError **error);
/* A sentence on the devices that pxw_device_find() has passed over for `choice`, or NULL. */
char *pxw_device_get_notice(const char *choice);
/* pxw_device_find() gives that sentence to `func`, or else to g_message(). Set it at the start. */
typedef void (*PxwDeviceNoticeFunc)(const char *notice);
void pxw_device_set_notice_func(PxwDeviceNoticeFunc func);

typedef struct PxwDevice PxwDevice;

/* `properties` is NULL, or pairs ending in 0 that are added to the context's platform. */
PxwDevice *pxw_device_open(const PxwDeviceInfo *info, const cl_context_properties *properties,
                           GError **error);
/* pxw_device_find(), then pxw_device_open(). */
PxwDevice *pxw_device_open_choice(const char *choice, GError **error);
PxwDevice *pxw_device_ref(PxwDevice *device);
void pxw_device_unref(PxwDevice *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDevice, pxw_device_unref)

const PxwDeviceInfo *pxw_device_get_info(const PxwDevice *device);
cl_context pxw_device_get_context(const PxwDevice *device);
/* PIXWELD_LOOP_SHAPE=cpu or gpu in the environment overrides the shape that suits the device. */
PxwTarget pxw_device_get_target(const PxwDevice *device);
/* The largest work-group for one kernel. Many registers make that less than the target's. */
gsize pxw_device_get_group_limit(const PxwDevice *device, cl_kernel kernel);
/* Whether the plan's `programs` can run in its work-groups. If not, the device's target shrinks
 * for good, and the plan must be compiled again. */
gboolean pxw_device_admit_plan(PxwDevice *device, const PxwPlan *plan, const cl_program *programs);

/* In bytes. */
typedef struct {
  guint64 total, largest; /* in all, and in one piece */
  gboolean capped;        /* `total` is that of PIXWELD_MEMORY_LIMIT, in the environment */
} PxwMemoryLimits;

PxwMemoryLimits pxw_device_get_memory_limits(const PxwDevice *device);
/* A new in-order queue that records times. Release it with clReleaseCommandQueue(). */
cl_command_queue pxw_device_create_queue(PxwDevice *device, GError **error);

/* The program for `source`, from memory, the disk cache or the compiler; waits for it. Release it
 * with clReleaseProgram(). The error of a failed build holds the compiler's log. */
cl_program pxw_device_build(PxwDevice *device, const char *source, GError **error);
/* How many programs this device has had to build from source. */
guint pxw_device_count_builds(const PxwDevice *device);

/* TRUE for CL_SUCCESS; else sets a PXW_ERROR_DEVICE that names `call` and the status. */
gboolean pxw_cl_check(cl_int status, const char *call, GError **error);
/* Turns a fault into a PXW_ERROR_DEVICE and returns FALSE. */
gboolean pxw_propagate_fault(const PxwFault *fault, GError **error);
/* The device time of a finished command, or 0 if the driver gives none. */
double pxw_event_get_milliseconds(cl_event event);
/* From the end of one finished command to the end of another. */
double pxw_events_get_milliseconds_between(cl_event earlier, cl_event later);
