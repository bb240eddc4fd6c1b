/* What a preview shows beside its main picture. All of it is read-only, and safe on any thread. */
#pragma once

#include "engine/picture.h"

/* RGBA8 with straight alpha, top row first and without padding. */
typedef struct {
  int width, height;
  GBytes *bytes;
} PxwPixels;

/* Copies an RGBA8 picture in host memory, so that its pool gets it back at once. */
PxwPixels *pxw_pixels_new(const PxwPicture *picture);
PxwPixels *pxw_pixels_ref(PxwPixels *pixels);
void pxw_pixels_unref(PxwPixels *pixels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwPixels, pxw_pixels_unref)

typedef struct {
  char *node;
  gboolean inside; /* the position lies within this node's picture; else `rgba` is all 0 */
  float rgba[4];   /* as the wire carries it */
} PxwProbeValue;

/* One pixel on its way through the graph. */
typedef struct {
  int x, y;
  /* Of PxwProbeValue: the viewed node and the top-level nodes that it depends on, each after its
   * own inputs. */
  GArray *values;
} PxwProbe;

PxwProbe *pxw_probe_new(int x, int y);
PxwProbe *pxw_probe_ref(PxwProbe *probe);
void pxw_probe_unref(PxwProbe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwProbe, pxw_probe_unref)
