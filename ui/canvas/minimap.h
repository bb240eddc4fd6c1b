/* A small map of the whole graph, with the part that the canvas shows. A press goes there. */
#pragma once

#include "canvas/canvas.h"

#define PXW_TYPE_MINIMAP (pxw_minimap_get_type())
G_DECLARE_FINAL_TYPE(PxwMinimap, pxw_minimap, PXW, MINIMAP, GtkWidget)

/* `canvas` must live as long as the map is shown. */
void pxw_minimap_set_canvas(PxwMinimap *self, PxwCanvas *canvas);
