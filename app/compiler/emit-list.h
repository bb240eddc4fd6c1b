/* Writes the loop that works through a list of point steps. */
#pragma once

#include "compiler/emit-pixel.h"

/* For one pixel, with its registers in an array; returns the result. */
const char *pxw_write_list_pixel(PxwPixel *pixel, const PxwStep *step);
/* For row `y` of a CPU's stage: a register is a row, and each entry one vectorized loop. */
void pxw_write_list_row(PxwWriter *writer, const PxwStage *stage, PxwText *out);
