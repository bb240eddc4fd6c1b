/* Moves pictures to the device and back.
 *
 * A CPU device works on host memory in place. Other devices get copies through pinned memory, on
 * queues of their own so that the copies overlap the kernels. */
#pragma once

#include "engine/picture.h"
#include "executor/executor.h"
#include "runtime/device.h"

/* The queues and pooled memory that transfers share. It lives as long as any of them. */
typedef struct PxwBus PxwBus;

PxwBus *pxw_bus_new(PxwDevice *device, cl_command_queue kernel_queue, GError **error);
void pxw_bus_unref(PxwBus *bus);
/* Call once a frame, so that unused memory is freed. */
void pxw_bus_tick(PxwBus *bus);

/* One picture's planes on the device. The last reference may be dropped on any thread, once the
 * kernels that use it have finished. */
typedef struct PxwTransfer PxwTransfer;

/* Starts an upload. Kernels enqueued after this see the picture. */
PxwTransfer *pxw_transfer_new_input(PxwBus *bus, PxwPicture *picture, GError **error);
PxwTransfer *pxw_transfer_new_output(PxwBus *bus, const PxwFormat *format, int width, int height,
                                     GError **error);
PxwTransfer *pxw_transfer_ref(PxwTransfer *transfer);
void pxw_transfer_unref(PxwTransfer *transfer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwTransfer, pxw_transfer_unref)

const PxwDeviceFrame *pxw_transfer_get_planes(const PxwTransfer *transfer);
gboolean pxw_transfer_has_input(const PxwTransfer *transfer, const PxwPicture *picture);

/* Starts to bring an output to the host, after `drawn`, an event of the kernel queue. */
gboolean pxw_transfer_download(PxwTransfer *output, cl_event drawn, GError **error);
/* Waits for what was started, and adds its device time to `milliseconds`. */
gboolean pxw_transfer_finish(PxwTransfer *transfer, double *milliseconds, GError **error);
/* A finished output, on the host if it was downloaded. */
PxwPicture *pxw_transfer_to_picture(PxwTransfer *output);
