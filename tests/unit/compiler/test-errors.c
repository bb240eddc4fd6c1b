/* Faults that only show once values and sizes are known. */
#include "graph/error.h"
#include "support.h"

static void assert_refused(const char *statements, const char *place, const char *words)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *text = g_strconcat(statements, "\nout = output(a)", NULL);
  g_autoptr(PxwGraph) graph = make_graph(text);
  g_autoptr(PxwCompiled) compiled = try_compile_graph(graph, (Setting){0}, &error);
  g_assert_null(compiled);
  g_assert_error(error, PXW_ERROR, PXW_ERROR_GRAPH);
  assert_contains(error->message, place);
  assert_contains(error->message, words);
}

static void test_wrong_values(void)
{
  assert_refused("a = resize(src, width=100 + frame)", "t.weld:3:23: ", "'time' or 'frame'");
  assert_refused("group g(image, w=9) {\n  b = resize(image, width=w)\n  return b\n}\n"
                 "a = g(src, w=100 + time)",
                 "t.weld:7:14: ", "the size of 'a'");
  assert_refused("group g(image, m=\"add\") {\n  b = blend(image, image, mode=m)\n  return b\n}\n"
                 "a = g(src, m=\"plus\")",
                 "t.weld:7:", "one of: normal, ");
  assert_refused("a = gian(src)", "t.weld:3:5: ", "'gain'");
}

/* g0 is one node, and each further group calls the one before `calls` times. */
static char *nest_groups(int depth, int calls)
{
  GString *text = g_string_new("group g0(n0) {\n  n1 = invert(n0)\n  return n1\n}\n");
  for (int level = 1; level <= depth; level++) {
    g_string_append_printf(text, "group g%d(n0) {\n", level);
    for (int i = 0; i < calls; i++)
      g_string_append_printf(text, "  n%d = g%d(n%d)\n", i + 1, level - 1, i);
    g_string_append_printf(text, "  return n%d\n}\n", calls);
  }
  g_string_append_printf(text, "a = g%d(src)", depth);
  return g_string_free(text, FALSE);
}

static void test_runaway_groups(void)
{
  g_autofree char *deep = nest_groups(100, 1), *wide = nest_groups(9, 10);
  assert_refused(deep, "t.weld:", "nested more than");
  assert_refused(wide, "t.weld:", "the graph has more than");
}

static void assert_wrong_request(const PxwCompileInput *input, const char *output, PxwError code,
                                 const char *words)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwGraph) graph =
      make_graph("group g(image) {\n  return image, level=1\n}\na = g(src)\nout = output(a)");
  const PxwCompileOptions options = {cpu_target, input, input != NULL, &(PxwCompileOutput){output},
                                     1};
  g_assert_null(pxw_compile(graph, &options, &error));
  g_assert_error(error, PXW_ERROR, (int)code);
  assert_contains(error->message, words);
}

static void test_wrong_requests(void)
{
  const PxwCompileInput input = {"src", {0}, 8, 8}, huge = {"src", {0}, 2000000, 8};
  assert_wrong_request(NULL, "out", PXW_ERROR_USAGE, "the input 'src' has no source");
  assert_wrong_request(&input, "nowhere", PXW_ERROR_USAGE, "no node 'nowhere'");
  assert_wrong_request(&input, "a.mask", PXW_ERROR_USAGE, "no node 'a.mask'");
  assert_wrong_request(&input, "a.level", PXW_ERROR_USAGE, "'a.level' does not give a picture");
  assert_wrong_request(&huge, "out", PXW_ERROR_GRAPH, "'src' would be 2000000x8 pixels");
}

static void test_unneeded_faults_do_not_matter(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwGraph) graph = make_graph("a = gian(src)\nb = invert(src)\nout = output(b)");
  g_autoptr(PxwCompiled) compiled = try_compile_graph(graph, (Setting){0}, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(count_kernels(compiled), ==, 1);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/errors/wrong-values", test_wrong_values);
  g_test_add_func("/errors/runaway-groups", test_runaway_groups);
  g_test_add_func("/errors/wrong-requests", test_wrong_requests);
  g_test_add_func("/errors/unneeded-faults", test_unneeded_faults_do_not_matter);
  return g_test_run();
}
