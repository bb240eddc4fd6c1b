#include "executor/frame.h"

#include <glib.h>

static PxwFormat named(const char *name)
{
  PxwFormat format;
  g_assert_true(pxw_format_from_name(name, &format));
  return format;
}

static void test_planes_of_an_odd_size(void)
{
  static const struct {
    const char *name;
    int planes;
    size_t last_row_bytes;
    int last_rows;
  } cases[] = {
      {"rgba8", 1, 20, 3}, {"bgrx8", 1, 20, 3}, {"rgba16", 1, 40, 3},
      {"rgbaf", 1, 80, 3}, {"i420", 3, 3, 2},   {"nv12", 2, 6, 2},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    PxwFormat format = named(cases[i].name);
    int last = cases[i].planes - 1;
    g_assert_cmpint(pxw_format_count_planes(&format), ==, cases[i].planes);
    g_assert_cmpuint(pxw_format_row_bytes(&format, last, 5), ==, cases[i].last_row_bytes);
    g_assert_cmpint(pxw_format_count_rows(&format, last, 3), ==, cases[i].last_rows);
  }
}

static void test_deep_yuv_with_alpha(void)
{
  PxwFormat format = named("i420");
  format.depth = 10;
  format.opaque = false;
  g_assert_cmpint(pxw_format_count_planes(&format), ==, 4);
  g_assert_cmpuint(pxw_format_row_bytes(&format, 1, 5), ==, 6);
  g_assert_cmpuint(pxw_format_row_bytes(&format, 3, 5), ==, 10);
  g_assert_cmpint(pxw_format_count_rows(&format, 3, 3), ==, 3);
}

static void test_equality(void)
{
  PxwFormat rgba = named("rgba8"), other = named("rgbx8");
  g_assert_false(pxw_format_equal(&rgba, &other));
  other = rgba;
  other.full_range = true;
  g_assert_true(pxw_format_equal(&rgba, &other));

  PxwFormat yuv = named("nv12");
  other = yuv;
  other.full_range = true;
  g_assert_false(pxw_format_equal(&yuv, &other));
  g_assert_false(pxw_format_from_name("yuyv", &other));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/frame/planes-of-an-odd-size", test_planes_of_an_odd_size);
  g_test_add_func("/frame/deep-yuv-with-alpha", test_deep_yuv_with_alpha);
  g_test_add_func("/frame/equality", test_equality);
  return g_test_run();
}
