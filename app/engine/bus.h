/* Moves pictures to the device and back.
 *
 * A CPU device works on host memory in place. Other devices get copies through pinned memory, on
 * queues of their own so that the copies overlap the kernels. */
#pragma once

#include "engine/picture.h"
#include "executor/executor.h"
#include "runtime/device.h"

/* The queues and pooled memory that cargoes share. It lives as long as any of them. */
typedef struct PxwBus PxwBus;

PxwBus *pxw_bus_new(PxwDevice *device, cl_command_queue kernel_queue, GError **error);
void pxw_bus_unref(PxwBus *bus);
/* Call once a frame, so that unused memory is freed. */
void pxw_bus_tick(PxwBus *bus);
/* See pxw_engine_new_pinned_picture(). */
PxwPicture *pxw_bus_new_pinned_picture(PxwBus *bus, const PxwFrame *shape);
/* A copy of `frame` on the device, like an output that is left there. Waits for it. */
PxwPicture *pxw_bus_send(PxwBus *bus, const PxwFrame *frame, GError **error);

/* One picture's planes on the device. The last reference may be dropped on any thread, once the
 * kernels that use it have finished. */
typedef struct PxwCargo PxwCargo;

/* Starts an upload. Kernels enqueued after this see the picture. */
PxwCargo *pxw_cargo_new_input(PxwBus *bus, PxwPicture *picture, GError **error);
PxwCargo *pxw_cargo_new_output(PxwBus *bus, const PxwFormat *format, int width, int height,
                               GError **error);
PxwCargo *pxw_cargo_ref(PxwCargo *cargo);
void pxw_cargo_unref(PxwCargo *cargo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwCargo, pxw_cargo_unref)

const PxwDeviceFrame *pxw_cargo_get_planes(const PxwCargo *cargo);
gboolean pxw_cargo_has_input(const PxwCargo *cargo, const PxwPicture *picture);

/* Starts to bring an output to the host, after `drawn`, an event of the kernel queue. */
gboolean pxw_cargo_download(PxwCargo *output, cl_event drawn, GError **error);
/* Waits for what was started, and adds the time that it took to `milliseconds`. */
gboolean pxw_cargo_finish(PxwCargo *cargo, double *milliseconds, GError **error);
/* A finished output, on the host if it was downloaded. */
PxwPicture *pxw_cargo_to_picture(PxwCargo *output);
