/* Finding free places among nodes. */
#include "canvas/floor-plan.h"

static graphene_rect_t node_at(float x, float y)
{
  return GRAPHENE_RECT_INIT(x, y, 148, 100);
}

static float sink(const PxwFloorPlan *plan, float x, float y)
{
  return pxw_floor_plan_sink(plan, node_at(x, y), PXW_FLOOR_GAP).origin.y;
}

static void test_takes_the_first_gap_that_fits(void)
{
  g_autoptr(PxwFloorPlan) plan = pxw_floor_plan_new();
  pxw_floor_plan_add(plan, node_at(-100, 150));
  pxw_floor_plan_add(plan, node_at(100, 0));
  pxw_floor_plan_add(plan, node_at(0, 374));
  pxw_floor_plan_add(plan, GRAPHENE_RECT_INIT(-2000, 1000, 2100, 10));

  g_assert_cmpfloat(sink(plan, 0, 0), ==, 262);
  g_assert_cmpfloat(sink(plan, 0, 270), ==, 486);
  g_assert_cmpfloat(sink(plan, 0, 950), ==, 1022);
  g_assert_true(pxw_floor_plan_is_free(plan, node_at(260, 0)));
  g_assert_false(pxw_floor_plan_is_free(plan, node_at(255, 0)));
}

static void test_stacks_a_fan(void)
{
  g_autoptr(PxwFloorPlan) plan = pxw_floor_plan_new();
  for (int i = 0; i < 10000; i++) {
    float y = sink(plan, 190, 0);
    g_assert_cmpfloat(y, ==, 112.0F * i);
    pxw_floor_plan_add(plan, node_at(190, y));
  }
  g_assert_cmpfloat(sink(plan, 0, 500), ==, 500);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/floor-plan/takes-the-first-gap-that-fits", test_takes_the_first_gap_that_fits);
  g_test_add_func("/floor-plan/stacks-a-fan", test_stacks_a_fan);
  return g_test_run();
}
