/* Decides whether two ways to draw a request differ by more than float rounding.
 *
 * No fixed tolerance can: a threshold turns the last bit into black or white, and a blur after it
 * spreads that over many pixels. So a pixel that is off is held against the same graph drawn with
 * small errors on every wire, and counts as wrong unless those move it about as far. */
#pragma once

#include "engine/engine.h"

typedef struct {
  PxwEngine *engine; /* with nothing in flight; its mode is changed as needed */
  PxwEngineMode mode;
} PxwWay;

/* Differences are fractions of white or, for larger values, of the value. A difference in color is
 * weighed by alpha. */
typedef struct {
  double largest;    /* anywhere, whether rounding explains it or not */
  guint64 magnified; /* pixels where the graph magnifies rounding beyond the plain tolerance */

  char *node;                   /* the picture that is wrong, or NULL; the rest describes it */
  guint64 wrong;                /* pixels */
  double worst;                 /* the largest difference among them, */
  int x, y;                     /* and its place */
  int left, top, right, bottom; /* their bounds, inclusive */
} PxwDifference;

void pxw_difference_clear(PxwDifference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwDifference, pxw_difference_clear)

/* Draws `request` both ways and adds to `difference`, which starts from all zeros and must name no
 * node yet. On a mismatch it names the first node, in graph order, whose picture differs. Fails
 * only if something cannot be drawn. */
gboolean pxw_compare_ways(PxwWay tried, PxwWay reference, const PxwRequest *request,
                          PxwDifference *difference, GError **error);
/* Of a difference that names a node: one sentence on its place and size. */
char *pxw_difference_describe(const PxwDifference *difference);
