#include "catalog/cube.h"

#include "catalog/graph.h"
#include "graph/error.h"

#include <glib/gstdio.h>

#define CURVE "LUT_1D_SIZE 2\n-0.1 0 0.25\n1.5 1 1\n"
#define CORNERS "0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n"

static GBytes *parse(const char *text, gsize length)
{
  g_autoptr(GError) error = NULL;
  GBytes *floats = pxw_cube_parse(text, length, "a.cube", &error);
  g_assert_no_error(error);
  return floats;
}

static void test_spellings(void)
{
  static const float expected[] = {2, 0, 0, 0, 1,     1, 1,     0,    0, 0,
                                   0, 0, 0, 0, -0.1F, 0, 0.25F, 1.5F, 1, 1};
  static const char *const texts[] = {
      CURVE,
      "\xef\xbb\xbfTITLE \"a # b\"\r\n# c\r\n\r\nLUT_1D_SIZE\t2\r\n-0.1\t0\t0.25\r\n1.5 1 1\r\n",
      "lut_1d_size 2\r-1e-1 +0 .25\r15E-1 1. 1",
      "  LUT_1D_SIZE 2 # points\n-0,1 0,0 0,25\n# between\n1,5 1 1 \n\n",
      "LUT_1D_SIZE\u00a02\n-0.1\u00a00\u00a00.25\n1.5 1 1\n",
  };
  g_autoptr(GBytes) clean = g_bytes_new_static(expected, sizeof expected);
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GBytes) floats = parse(texts[i], strlen(texts[i]));
    g_assert_true(g_bytes_equal(floats, clean));
  }
  gsize length;
  g_autofree char *wide = g_convert(CURVE, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  g_autoptr(GBytes) floats = parse(wide, length);
  g_assert_true(g_bytes_equal(floats, clean));
}

static void test_shaper(void)
{
  const char *text =
      "DOMAIN_MIN -1 0 0\nDOMAIN_MAX 1 4 8\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 1 3\n" CURVE CORNERS;
  g_autoptr(GBytes) floats = parse(text, strlen(text));
  const PxwCube *cube = g_bytes_get_data(floats, NULL);
  const PxwCubeStage stages[] = {{2, {-1, 0, 0}, {0.5F, 0.25F, 0.125F}},
                                 {2, {1, 1, 1}, {0.5F, 0.5F, 0.5F}}};
  g_assert_cmpmem(cube, sizeof *cube, stages, sizeof stages);
  g_assert_cmpuint(g_bytes_get_size(floats), ==, sizeof *cube + sizeof(float[10][3]));
}

static void test_faults(void)
{
  static const char *const cases[][2] = {
      {"", "a.cube:1: *must give LUT_3D_SIZE*"},
      {"# a\n0 0 0\n", "a.cube:2: *must give LUT_3D_SIZE*"},
      {"<html>\n", "a.cube:1: *must give LUT_3D_SIZE*"},
      {"LUT_3D_SIZE 257\n", "a.cube:1: *from 2 to 256."},
      {"LUT_3D_SIZE 1\n", "a.cube:1: *from 2 to 256."},
      {"LUT_1D_SIZE 2.5\n", "a.cube:1: *whole number*"},
      {"LUT_3D_SIZE\n", "a.cube:1: *1 number."},
      {"LUT_1D_SIZE 2\n" CURVE, "a.cube:2: *twice*"},
      {"LUT_4D_SIZE 2\n", "a.cube:1: *keyword*"},
      {"LUT_3D_SIZE 3\n" CORNERS, "a.cube:9: *8 of its 27 rows*"},
      {CURVE "1 1 1\n", "a.cube:4: *more rows than the 2 *"},
      {"LUT_1D_SIZE 2\r\n0 0\r\n", "a.cube:2: *3 numbers*"},
      {"LUT_1D_SIZE 2\n0 0 0 0 0 0 0\n", "a.cube:2: *3 numbers*"},
      {"LUT_1D_SIZE 2\n0 nan 0\n", "a.cube:2: 'nan' is not*"},
      {"LUT_1D_SIZE 2\n0 1e39 0\n", "a.cube:2: '1e39' is not*"},
      {"LUT_1D_SIZE 2\n0 0,5x 0\n", "a.cube:2: '0,5x' is not*"},
      {"\nDOMAIN_MAX 1 0 1\n" CURVE, "a.cube:2: *lower end*"},
      {"\xff\xfeL", "a.cube is not text*"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(pxw_cube_parse(cases[i][0], strlen(cases[i][0]), "a.cube", &error));
    g_assert_error(error, PXW_ERROR, PXW_ERROR_FILE);
    if (!g_pattern_match_simple(cases[i][1], error->message))
      g_test_fail_printf("case %u gives: %s", i, error->message);
  }
}

static void test_reading_again(void)
{
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "a.cube", NULL);
  g_autofree char *graph_path = g_build_filename(folder, "a.weld", NULL);
  g_autoptr(PxwDocument) document =
      pxw_document_parse("pixweld 1\nsrc = input()\nlook = lut(src, \"a.cube\")\n", graph_path);

  g_assert_true(g_file_set_contents(path, CURVE, -1, NULL));
  g_autoptr(PxwGraph) first = pxw_graph_new(document);
  g_autoptr(PxwGraph) second = pxw_graph_new(document);
  g_assert_nonnull(pxw_graph_get_table(first, "a.cube"));
  g_assert_true(pxw_graph_get_table(first, "a.cube") == pxw_graph_get_table(second, "a.cube"));

  g_assert_true(g_file_set_contents(path, "LUT_3D_SIZE 2\n" CORNERS, -1, NULL));
  g_autoptr(PxwGraph) changed = pxw_graph_new(document);
  const PxwCube *cube = g_bytes_get_data(pxw_graph_get_table(changed, "a.cube"), NULL);
  g_assert_cmpfloat(cube->cube.size, ==, 2);

  g_assert_no_errno(g_remove(path));
  g_assert_no_errno(g_rmdir(folder));
  g_autoptr(PxwGraph) missing = pxw_graph_new(document);
  g_assert_true(pxw_graph_find_node(missing, "look")->broken);
  g_assert_cmpstr(((PxwProblem *)pxw_graph_get_problems(missing)->pdata[0])->statement, ==, "look");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cube/spellings", test_spellings);
  g_test_add_func("/cube/shaper", test_shaper);
  g_test_add_func("/cube/faults", test_faults);
  g_test_add_func("/cube/reading-again", test_reading_again);
  return g_test_run();
}
