/* Carries out an order on a thread of its own. */
#pragma once

#include "model/render-order.h"

#define PXW_TYPE_RENDERING (pxw_rendering_get_type())
G_DECLARE_FINAL_TYPE(PxwRendering, pxw_rendering, PXW, RENDERING, GObject)

/* `graph` is checked, and trusted. `callback` gets the rendering as its source. */
PxwRendering *pxw_rendering_start(const PxwRenderOrder *order, PxwGraph *graph,
                                  GAsyncReadyCallback callback, gpointer data);
void pxw_rendering_cancel(PxwRendering *self);
PxwJobProgress pxw_rendering_get_progress(PxwRendering *self);
/* Lines that say how long it took, and what the job changed or left out; NULL on failure. */
char *pxw_rendering_finish(PxwRendering *self, GAsyncResult *result, GError **error);
