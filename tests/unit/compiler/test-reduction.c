/* A reduced preview: which lengths scale, and which graphs cannot be reduced. */
#include "support.h"

static PxwCompiled *compile_reduced(const char *statements, int reduction, gboolean no_fuse)
{
  g_autoptr(PxwGraph) graph = make_graph(statements);
  const PxwCompileOptions options = {
      .target = cpu_target,
      .inputs = &(PxwCompileInput){.node = "src", .width = 1001, .height = 600},
      .n_inputs = 1,
      .outputs = &(PxwCompileOutput){.node = "a"},
      .n_outputs = 1,
      .reduction = reduction,
      .no_fuse = no_fuse,
  };
  g_autoptr(GError) error = NULL;
  PxwCompiled *compiled = pxw_compile(graph, &options, &error);
  g_assert_no_error(error);
  return compiled;
}

static void test_lengths_scale_once(void)
{
  static const struct {
    const char *statements;
    int width, height;
  } cases[] = {
      {"a = gaussian_blur(src, sigma=100)", 251, 150},
      {"a = checker()", 251, 150},
      {"a = resize(src, width=400, height=200)", 100, 50},
      {"a = resize(src, width=src.width == 1001 ? 800 : 8, height=src.height / 3)", 200, 50},
      {"b = crop(src, width=400, height=200)\na = resize(b, width=b.width * 2)", 200, 100},
      {"a = pad(src, left=40)", 271, 170},
      {"a = repeat(src, node=\"pad\", times=2)", 267, 166},
      {"group wide(image, by=40) {\n p = pad(image, left=by, top=image.height)\n return p\n}\n"
       "a = wide(src)",
       271, 450},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i].statements);
    g_autoptr(PxwCompiled) compiled = compile_reduced(cases[i].statements, 4, FALSE);
    PxwImageInfo info = pxw_compiled_get_output(compiled, 0);
    g_assert_true(info.scalable);
    g_assert_cmpint(info.width, ==, cases[i].width);
    g_assert_cmpint(info.height, ==, cases[i].height);
  }
}

static void test_some_graphs_need_full_size(void)
{
  static const char *const graphs[] = {
      "a = sobel(src)",
      "b = convolve(src)\na = gaussian_blur(b)",
      "b = delay(a, initial=src)\na = blend(src, b)",
      "s = statistics(src)\na = gain(src, amount=s.max)",
      "a = remap(src, src, units=\"pixels\")",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(graphs); i++) {
    g_test_message("%s", graphs[i]);
    g_autoptr(PxwCompiled) compiled = compile_reduced(graphs[i], 1, FALSE);
    g_assert_false(pxw_compiled_get_output(compiled, 0).scalable);
  }
}

static guint count_new_programs(const PxwCompiled *known, const PxwCompiled *compiled)
{
  const PxwPlan *before = pxw_compiled_get_plan(known), *plan = pxw_compiled_get_plan(compiled);
  guint count = plan->n_programs;
  for (int i = 0; i < plan->n_programs; i++)
    for (int k = 0; k < before->n_programs; k++)
      count -= g_str_equal(plan->programs[i], before->programs[k]);
  return count;
}

static void test_one_node_kernels_serve_every_size(void)
{
  const char *text = "b = unsharp(src, sigma=12)\na = vignette(b)";
  g_autoptr(PxwCompiled) full = compile_reduced(text, 1, TRUE);
  g_autoptr(PxwCompiled) half = compile_reduced(text, 2, TRUE);
  g_autoptr(PxwCompiled) eighth = compile_reduced(text, 8, TRUE);
  g_assert_cmpuint(count_new_programs(full, half), ==, 1); /* the one that shrinks the input */
  g_assert_cmpuint(count_new_programs(half, eighth), ==, 0);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/reduction/lengths-scale-once", test_lengths_scale_once);
  g_test_add_func("/reduction/some-graphs-need-full-size", test_some_graphs_need_full_size);
  g_test_add_func("/reduction/one-node-kernels", test_one_node_kernels_serve_every_size);
  return g_test_run();
}
