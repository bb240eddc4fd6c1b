/* Shows the kernels on the canvas: an outline and a label for each, and scissors on cut wires. */
#pragma once

#include "canvas/canvas.h"
#include "fusion/fusion.h"

#define PXW_TYPE_KERNEL_LAYER (pxw_kernel_layer_get_type())
G_DECLARE_FINAL_TYPE(PxwKernelLayer, pxw_kernel_layer, PXW, KERNEL_LAYER, GObject)

/* It belongs to the canvas, and starts out visible. */
PxwKernelLayer *pxw_kernel_layer_attach(PxwCanvas *canvas, PxwFusion *fusion);
void pxw_kernel_layer_set_visible(PxwKernelLayer *self, gboolean visible);
