/* The small drawings that go with kernels on the canvas. Each starts at the origin, and takes its
 * font and style from `widget`. */
#pragma once

#include "fusion/fusion.h"

#define PXW_MARK_HEIGHT 17

/* A region's numbers, on its color. */
GskRenderNode *pxw_mark_new_chip(GtkWidget *widget, const PxwRegion *region);
/* The chip, followed by the time and a gauge of the bandwidth. */
GskRenderNode *pxw_mark_new_label(GtkWidget *widget, const PxwRegion *region, const PxwLoad *load);
/* Scissors, for a wire at which the region ends. */
GskRenderNode *pxw_mark_new_cut(GtkWidget *widget, const PxwRegion *region);
