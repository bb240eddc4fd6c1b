/* Reads the .cube color look-up tables of Adobe (IRIDAS) and DaVinci Resolve. */
#pragma once

#include <glib.h>

/* The limits of the format itself. */
#define PXW_CUBE_MAX_CURVE 65536
#define PXW_CUBE_MAX_SIDE 256

/* One of a file's two tables. An input `c` lies (c - low) * scale points from the first. */
typedef struct {
  float size; /* points along an axis; 0 if the file has no such table */
  float low[3], scale[3];
} PxwCubeStage;

/* A file as node code sees it: nothing but floats. */
typedef struct {
  PxwCubeStage curve, cube; /* the 1D table is applied first */
  float rows[];             /* RGB: the curve's points, then the cube's with red varying fastest */
} PxwCube;

/* The bytes of a PxwCube. Fails as PXW_ERROR_FILE with "LABEL:LINE: message". */
GBytes *pxw_cube_parse(const char *text, gsize length, const char *label, GError **error);
