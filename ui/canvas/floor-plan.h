/* The room that nodes take up, for finding a free place among them. Knows no widget. */
#pragma once

#include <glib.h>
#include <graphene.h>

/* The least room between two boxes, and one that holds the title of a frame. */
#define PXW_FLOOR_GAP 12
#define PXW_FLOOR_WIDE_GAP 52

typedef struct PxwFloorPlan PxwFloorPlan;

PxwFloorPlan *pxw_floor_plan_new(void);
void pxw_floor_plan_free(PxwFloorPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwFloorPlan, pxw_floor_plan_free)

void pxw_floor_plan_add(PxwFloorPlan *self, graphene_rect_t box);
gboolean pxw_floor_plan_is_free(const PxwFloorPlan *self, graphene_rect_t box);
/* `box`, moved down until it is free. It stops `gap` below what was last in its way, and `gap` is
 * one of the two above. */
graphene_rect_t pxw_floor_plan_sink(const PxwFloorPlan *self, graphene_rect_t box, float gap);
