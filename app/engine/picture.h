/* A counted reference to a frame's pixels, which do not change while it lives. Safe on any thread.
 */
#pragma once

#include "executor/frame.h"

#include <CL/cl.h>
#include <glib.h>

typedef struct PxwPicture PxwPicture;

/* Copies `frame` but not its pixels. `release(data)`, which may be NULL, is called on the thread
 * that drops the last reference. */
PxwPicture *pxw_picture_wrap(const PxwFrame *frame, GDestroyNotify release, gpointer data);
PxwPicture *pxw_picture_ref(PxwPicture *picture);
void pxw_picture_unref(PxwPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPicture, pxw_picture_unref)

/* The planes are NULL for a picture that was left on the device; the strides always hold. */
const PxwFrame *pxw_picture_get_frame(const PxwPicture *picture);
/* A plane of a picture that was left on the device, starting at offset 0; else NULL. Any queue of
 * the device's context may read it, but must finish before the picture is released. */
cl_mem pxw_picture_get_mem(const PxwPicture *picture, int plane);

/* For the engine: a picture in pinned memory, which a device can fetch without a further copy. */
PxwPicture *pxw_picture_wrap_pinned(const PxwFrame *frame, GDestroyNotify release, gpointer data);
gboolean pxw_picture_is_pinned(const PxwPicture *picture);
/* For the engine: a picture whose planes are `mems`, which stay the caller's. */
PxwPicture *pxw_picture_wrap_mems(const PxwFrame *frame, const cl_mem mems[PXW_MAX_PLANES],
                                  GDestroyNotify release, gpointer data);
