/* Writes the statements that make one pixel, which are the same in both loop shapes. */
#pragma once

#include "compiler/writer.h"

/* The floats of a folded matrix, with its offsets. */
#define PXW_MATRIX_LENGTH 12

/* A block of code in which `x` and `y` are a position. */
typedef struct {
  PxwWriter *writer;
  PxwText *out;
  const PxwStage *stage; /* that it fills; NULL in read_source() */
  const PxwStep *domain; /* in read_source(): the picture that the position lies in */
  const char *x, *y;     /* the nearest position inside the picture */
  /* If set, pictures of the kernel's size are loaded here, four pixels at `inside_x` at a time, and
   * the block makes the one at index `i`. */
  PxwText *before;
  GHashTable *done;
} PxwPixel;

PxwPixel pxw_pixel_new(PxwWriter *writer, const PxwStage *stage, PxwText *out);

/* Writes what is still missing to have the pixel of `step`, and returns its variable. */
const char *pxw_pixel_get(PxwPixel *pixel, const PxwStep *step);
/* The same for one input of `step`, as that sees it. */
const char *pxw_pixel_input(PxwPixel *pixel, const PxwStep *step, guint index);
/* The call of the step's node, after the statements for its inputs. With @taps, it continues from
 * the step's own variable, at `tap`. */
const char *pxw_pixel_call(PxwPixel *pixel, const PxwStep *step, const char *tap);
const char *pxw_pixel_count_taps(PxwWriter *writer, const PxwStep *step);

/* Whether the kernel works `step` out, and does not load it from where another kernel stored it. */
gboolean pxw_kernel_computes(const PxwKernel *kernel, const PxwStep *step);
/* Whether it reads the pixels of `step` from memory: from where they were stored, or a frame. */
gboolean pxw_kernel_loads(const PxwKernel *kernel, const PxwStep *step);
/* Says in a comment what a stage's tile holds. */
void pxw_describe_stage(PxwWriter *writer, const PxwStage *stage, PxwText *out);

/* Writes read_source() and its struct, if any Image is read from memory. */
void pxw_write_sources(PxwWriter *writer, PxwText *out);
