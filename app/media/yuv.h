/* Conventions of YUV video that all readers and writers share. */
#pragma once

#include <glib.h>

#include "executor/frame.h"

/* What players assume of untagged video: BT.709 for HD, BT.601 below. */
static inline PxwMatrix pxw_matrix_for_size(int width, int height)
{
  return width >= 1280 || height > 576 ? PXW_MATRIX_BT709 : PXW_MATRIX_BT601;
}

#define PXW_PRIMARIES_BT2020 9

/* Between wide gamuts and their codes in ITU-T H.273. All others give zeros: players show the
 * primaries of SD television as those of sRGB. */
PxwPrimaries pxw_primaries_from_code(int code);
int pxw_primaries_to_code(const PxwPrimaries *primaries);
