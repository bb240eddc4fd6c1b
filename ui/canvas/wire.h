/* The curve of a wire. */
#pragma once

#include <cairo.h>
#include <graphene.h>

#include "model/outline.h"

typedef struct {
  const PxwPort *from, *to; /* an output and an input */
  graphene_point_t start, end;
} PxwWire;

/* `along` runs from 0 at the start to 1 at the end. */
graphene_point_t pxw_wire_get_point(const PxwWire *wire, double along);
/* A box that holds the whole curve. */
graphene_rect_t pxw_wire_get_bounds(const PxwWire *wire);
/* Adds the curve to the path of `cr`. */
void pxw_wire_trace(const PxwWire *wire, cairo_t *cr);
/* How near the curve comes to `point`. */
double pxw_wire_get_distance(const PxwWire *wire, graphene_point_t point);
/* Whether the curve meets the line from `a` to `b`. */
gboolean pxw_wire_crosses(const PxwWire *wire, graphene_point_t a, graphene_point_t b);
