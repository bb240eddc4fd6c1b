/* Conventions of YUV video that all readers and writers share. */
#pragma once

#include <glib.h>

#include "executor/frame.h"

static inline gboolean pxw_format_is_yuv(const PxwFormat *format)
{
  return format->layout == PXW_LAYOUT_YUV_PLANAR || format->layout == PXW_LAYOUT_YUV_PAIRED;
}

/* What players assume of untagged video: BT.709 for HD, BT.601 below. */
static inline PxwMatrix pxw_matrix_for_size(int width, int height)
{
  return width >= 1280 || height > 576 ? PXW_MATRIX_BT709 : PXW_MATRIX_BT601;
}
