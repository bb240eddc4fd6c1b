/* Writes the reading and writing of pictures in device memory, in any format. */
#pragma once

#include "compiler/writer.h"

/* One call of the library's load_NAME() or store_NAME(), and what goes around it. */
typedef struct {
  const char *name;        /* "rgba8" */
  const char *arguments;   /* those before the position */
  const PxwFormat *format; /* NULL for stored floats */
  gboolean yuv;            /* it is written a row or a tile at a time, and read in its final form */
} PxwAccess;

/* To an input's or output's frame, and to the buffer of a stored step. */
PxwAccess pxw_access_frame(PxwWriter *writer, const PxwStep *step);
PxwAccess pxw_access_stored(PxwWriter *writer, const PxwStep *step);
/* To whichever of the two a kernel writes. */
PxwAccess pxw_access_sink(PxwWriter *writer, const PxwStep *sink);

/* Turn the pixel that was loaded into the step's value, and a value into the pixel to store. */
const char *pxw_access_after_load(PxwWriter *writer, PxwAccess access, const char *pixel);
const char *pxw_access_before_store(PxwWriter *writer, PxwAccess access, const char *pixel);
