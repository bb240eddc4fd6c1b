/* Zooming and panning a picture. */
#include "viewer/viewport.h"

static const PxwViewport hd = {.view_width = 480,
                               .view_height = 300,
                               .scale_factor = 1,
                               .width = 1920,
                               .height = 1080,
                               .pixel_aspect = 1};

static void assert_area(const PxwViewport *viewport, PxwArea expected)
{
  PxwArea area = pxw_viewport_get_area(viewport);
  g_assert_cmpfloat_with_epsilon(area.x, expected.x, 1e-6);
  g_assert_cmpfloat_with_epsilon(area.y, expected.y, 1e-6);
  g_assert_cmpfloat_with_epsilon(area.width, expected.width, 1e-6);
  g_assert_cmpfloat_with_epsilon(area.height, expected.height, 1e-6);
}

static void test_fit(void)
{
  PxwViewport viewport = hd;
  int column, row;
  pxw_viewport_pan(&viewport, 50, 50);
  assert_area(&viewport, (PxwArea){0, 15, 480, 270});
  g_assert_false(pxw_viewport_find_pixel(&viewport, 100, 14, &column, &row));
  g_assert_cmpint(column, ==, 400);
  g_assert_cmpint(row, ==, 0);

  viewport.pixel_aspect = 1.125;
  assert_area(&viewport, (PxwArea){0, 30, 480, 240});
}

static void test_zoom_keeps_the_pixel_under_the_pointer(void)
{
  PxwViewport viewport = hd;
  int column, row;
  pxw_viewport_zoom_at(&viewport, 16, 100.125, 115.125);
  g_assert_true(pxw_viewport_find_pixel(&viewport, 100.125, 115.125, &column, &row));
  g_assert_cmpint(column, ==, 400);
  g_assert_cmpint(row, ==, 400);

  pxw_viewport_pan(&viewport, 1e6, 1e6);
  pxw_viewport_pan(&viewport, -10, -20);
  assert_area(&viewport, (PxwArea){-10, -20, 1920 * 16, 1080 * 16});
}

static void test_actual_size_is_in_screen_pixels(void)
{
  PxwViewport viewport = hd;
  viewport.scale_factor = 2;
  g_assert_cmpfloat(pxw_viewport_get_zoom(&viewport), ==, 0.5);
  g_assert_cmpfloat(pxw_viewport_step_zoom(&viewport, -1), ==, 0.25);
  pxw_viewport_zoom_at(&viewport, pxw_viewport_step_zoom(&viewport, 1), 240, 150);
  pxw_viewport_pan(&viewport, 0.4, 0);
  assert_area(&viewport, (PxwArea){-239.5, -120, 960, 540});
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/viewport/fit", test_fit);
  g_test_add_func("/viewport/zoom", test_zoom_keeps_the_pixel_under_the_pointer);
  g_test_add_func("/viewport/scale-factor", test_actual_size_is_in_screen_pixels);
  return g_test_run();
}
