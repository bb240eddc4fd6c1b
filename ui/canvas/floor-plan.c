#include "canvas/floor-plan.h"

#include <math.h>

struct PxwFloorPlan {
  GSequence *boxes; /* of graphene_rect_t, from left to right and then downward */
  float widest;
};

PxwFloorPlan *pxw_floor_plan_new(void)
{
  PxwFloorPlan *self = g_new0(PxwFloorPlan, 1);
  self->boxes = g_sequence_new(g_free);
  return self;
}

void pxw_floor_plan_free(PxwFloorPlan *self)
{
  g_sequence_free(self->boxes);
  g_free(self);
}

static int compare_corners(gconstpointer a, gconstpointer b, gpointer data)
{
  graphene_point_t p = ((const graphene_rect_t *)a)->origin;
  graphene_point_t q = ((const graphene_rect_t *)b)->origin;
  return p.x != q.x ? (p.x > q.x) - (p.x < q.x) : (p.y > q.y) - (p.y < q.y);
}

static float get_bottom(const graphene_rect_t *box)
{
  return box->origin.y + box->size.height;
}

static gboolean is_stacked(const graphene_rect_t *above, const graphene_rect_t *below)
{
  return above->origin.x == below->origin.x && above->size.width == below->size.width &&
         below->origin.y - get_bottom(above) <= PXW_FLOOR_WIDE_GAP;
}

/* A stack with no room in it is kept as one box, so that sinking past it is one step. */
void pxw_floor_plan_add(PxwFloorPlan *self, graphene_rect_t box)
{
  GSequenceIter *next = g_sequence_search(self->boxes, &box, compare_corners, NULL);
  graphene_rect_t *above =
      g_sequence_iter_is_begin(next) ? NULL : g_sequence_get(g_sequence_iter_prev(next));
  if (above && is_stacked(above, &box))
    above->size.height = fmaxf(above->size.height, get_bottom(&box) - above->origin.y);
  else
    g_sequence_insert_before(next, g_memdup2(&box, sizeof box));
  self->widest = fmaxf(self->widest, box.size.width);
}

/* Goes once over the boxes above and below `box`. Returns whether any was in its way. */
static gboolean give_way(const PxwFloorPlan *self, graphene_rect_t *box, float gap)
{
  graphene_rect_t leftmost = {{box->origin.x - self->widest - PXW_FLOOR_GAP}};
  gboolean moved = FALSE;

  for (GSequenceIter *at = g_sequence_search(self->boxes, &leftmost, compare_corners, NULL);
       !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at)) {
    const graphene_rect_t *other = g_sequence_get(at);
    graphene_rect_t reach;
    graphene_rect_inset_r(box, 1 - PXW_FLOOR_GAP, 1 - PXW_FLOOR_GAP, &reach);
    if (other->origin.x >= reach.origin.x + reach.size.width)
      break;
    /* Far down, floats are too coarse for the gap, and the box might never get clear. */
    if (graphene_rect_intersection(other, &reach, NULL) &&
        get_bottom(other) + gap > box->origin.y) {
      box->origin.y = get_bottom(other) + gap;
      moved = TRUE;
    }
  }
  return moved;
}

gboolean pxw_floor_plan_is_free(const PxwFloorPlan *self, graphene_rect_t box)
{
  return !give_way(self, &box, PXW_FLOOR_GAP);
}

graphene_rect_t pxw_floor_plan_sink(const PxwFloorPlan *self, graphene_rect_t box, float gap)
{
  while (give_way(self, &box, gap))
    continue;
  return box;
}
