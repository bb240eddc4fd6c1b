/* What shares a kernel, where the cuts fall, and the reasons given for them. */
#include "support.h"

static void test_what_fuses(gconstpointer target)
{
  static const struct {
    const char *what, *format, *statements;
  } cases[] = {
      {"point work around a stencil", "rgba8",
       "a = gamma(src, gamma=2)\nb = sobel(a)\nc = invert(b)\nout = output(c)"},
      {"both halves of a separable stencil", "rgba8",
       "a = gaussian_blur(src, sigma=3)\nout = output(a)"},
      {"a short chain of stencils", "rgbx8",
       "a = gaussian_blur(src, sigma=1)\nb = sobel(a)\nout = output(b)"},
      {"a diamond", "rgbx8",
       "a = gain(src, amount=2)\nb = sobel(a)\nc = blend(a, b, mode=\"add\")\nout = output(c)"},
      {"cheap point work before a gather", "rgba8",
       "a = invert(src)\nb = transform(a, angle=5)\nc = gamma(b, gamma=2)\nout = output(c)"},
      {"planar 4:2:0 around a stencil", "i420", "a = unsharp(src)\nout = output(a)"},
      {"paired 4:2:0 around a stencil", "nv12", "a = sobel(src)\nout = output(a)"},
      {"outputs with work in common", "rgbx8",
       "a = gamma(src, gamma=2)\nb = invert(a)\none = output(a)\ntwo = output(b)"},
      {"a sigma that follows the time", "rgbx8",
       "a = gaussian_blur(src, sigma=2 + sin(time))\nout = output(a)"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PxwCompiled) compiled =
        compile(cases[i].statements, (Setting){target, cases[i].format});
    if (count_kernels(compiled) != 1)
      g_test_fail_printf("%s is cut: %s", cases[i].what, get_kernel(compiled, 0)->reason);
    assert_contains(get_kernel(compiled, count_kernels(compiled) - 1)->reason, "the output");
  }
}

static guint count_kernels_with(const PxwCompiled *compiled, const char *node)
{
  guint count = 0;
  for (guint i = 0; i < count_kernels(compiled); i++)
    count += g_strv_contains((const char *const *)get_kernel(compiled, i)->nodes, node);
  return count;
}

static char *join_reasons(const PxwCompiled *compiled)
{
  GString *reasons = g_string_new(NULL);
  for (guint i = 0; i < count_kernels(compiled); i++)
    g_string_append_printf(reasons, "%s ", get_kernel(compiled, i)->reason);
  return g_string_free(reasons, FALSE);
}

static void assert_reason(const PxwCompiled *compiled, const char *words)
{
  g_autofree char *reasons = join_reasons(compiled);
  assert_contains(reasons, words);
}

/* n0 is `src`, and each further node is the next of `calls`, in turn, on the one before. */
static char *make_chain(guint length, const char *const *calls)
{
  GString *text = g_string_new("n0 = gain(src) bypass\n");
  guint n_calls = g_strv_length((char **)calls);
  for (guint i = 0; i < length; i++)
    g_string_append_printf(text, "n%u = %simage=n%u)\n", i + 1, calls[i % n_calls], i);
  g_string_append_printf(text, "out = output(n%u)", length);
  return g_string_free(text, FALSE);
}

static void test_cheap_producer_is_recomputed(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = invert(src)\nb = transform(a, angle=1)\nc = transform(a, angle=2)\n"
              "one = output(b)\ntwo = output(c)",
              (Setting){target});
  g_assert_cmpuint(count_kernels(compiled), ==, 2);
  g_assert_cmpuint(count_kernels_with(compiled, "a"), ==, 2);
}

static void test_dear_producer_is_stored(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = gaussian_blur(src, sigma=3)\nb = sobel(a)\n"
              "d = gaussian_down(a)\none = output(b)\ntwo = output(d)",
              (Setting){target});
  g_assert_cmpuint(count_kernels_with(compiled, "a"), ==, 1);
  assert_reason(compiled, "cheaper to store than to work out twice");
}

static void test_stencil_before_a_gather_is_stored(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = sobel(src)\nb = transform(a, angle=5)\nout = output(b)", (Setting){target});
  g_assert_cmpuint(count_kernels(compiled), ==, 2);
  assert_contains(get_kernel(compiled, 0)->reason, "'b' reads pixels of 'a' from far apart");
}

static void test_dear_point_work_before_a_gather_is_stored(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = exposure(src, stops=1)\nb = gamma(a, gamma=2)\nc = to_linear(b)\n"
              "d = transform(c, angle=5)\nout = output(d)",
              (Setting){target});
  g_assert_cmpuint(count_kernels(compiled), ==, 2);
  assert_contains(get_kernel(compiled, 0)->reason, "'d' reads pixels of 'c' from far apart");
}

static void test_stencil_of_another_size_is_stored(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = resize(src, width=100)\nb = sobel(a)\nc = blend(src, b)\nout = output(c)",
              (Setting){target});
  assert_reason(compiled, "'b' has another size than the kernel of 'c'");
}

static void test_long_chain_of_stencils_is_cut(gconstpointer target)
{
  g_autofree char *text = make_chain(8, (const char *[]){"gaussian_blur(sigma=7, ", NULL});
  g_autoptr(PxwCompiled) compiled = compile(text, (Setting){target, "rgba8"});
  g_assert_cmpuint(count_kernels(compiled), >, 1);
  g_autofree char *reasons = join_reasons(compiled);
  if (!strstr(reasons, "tiles overlap") && !strstr(reasons, "slow to build"))
    assert_contains(reasons, "fast memory");
}

static void test_small_local_memory_cuts_sooner(void)
{
  const char *text = "a = sobel(src)\nb = sobel(a)\nc = sobel(b)\nout = output(c)";
  PxwTarget small = gpu_target;
  small.local_memory = 16 << 10;
  g_autoptr(PxwCompiled) roomy = compile(text, (Setting){&gpu_target});
  g_autoptr(PxwCompiled) cramped = compile(text, (Setting){&small});
  g_assert_cmpuint(count_kernels(cramped), >, count_kernels(roomy));
  assert_reason(cramped, "do not fit in the device's fast memory");
}

static void test_thousand_nodes_need_few_programs(gconstpointer target)
{
  g_autofree char *text =
      make_chain(1000, (const char *[]){"gain(amount=1.01, ", "clamp(high=2, ", NULL});
  g_autoptr(PxwCompiled) compiled = compile(text, (Setting){target});
  g_assert_cmpuint(count_kernels(compiled), <, 50);
  g_assert_cmpint(pxw_compiled_get_plan(compiled)->n_programs, <=, 4);
  if (count_kernels(compiled) > 1)
    assert_reason(compiled, "slow to build");
}

/* The int keeps them out of a list. */
static void test_nodes_without_code_are_cut_too(void)
{
  g_autoptr(PxwCompiled) compiled =
      compile("group g(image) {\n  a = code(image, \"Pixel f(Pixel p, int k) { return p; }\")\n"
              "  return a\n}\nn = repeat(src, node=\"g\", times=250)\nout = output(n)",
              (Setting){0});
  g_assert_cmpuint(count_kernels(compiled), ==, 3);
}

static void test_inputs_of_a_kernel_are_capped(gconstpointer target)
{
  g_autoptr(GString) text = g_string_new("n0 = invert(src)\n");
  for (int i = 1; i <= 40; i++)
    g_string_append_printf(text, "in%d = input()\nn%d = blend(n%d, in%d)\n", i, i, i - 1, i);
  g_string_append(text, "out = output(n40)");
  g_autoptr(PxwCompiled) compiled = compile(text->str, (Setting){target, "rgba8"});
  assert_reason(compiled, "too many pictures");

  /* OpenCL promises 1024 bytes of arguments, and a pointer takes 8. */
  const PxwPlan *plan = pxw_compiled_get_plan(compiled);
  for (int i = 0; i < plan->n_launches; i++)
    g_assert_cmpint(plan->launches[i].n_arguments, <=, 1024 / 8);
}

static void test_no_fuse(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = gain(src)\nb = invert(a)\nout = output(b)", (Setting){target, .no_fuse = TRUE});
  g_assert_cmpuint(count_kernels(compiled), ==, 4);
  assert_contains(get_kernel(compiled, 1)->reason, "Fusion is off");
}

static void test_benchmark_graphs(gconstpointer target)
{
  static const struct {
    const char *file, *format;
    guint most_kernels;
  } graphs[] = {{"grade.weld", "rgbx8", 1}, {"tone.weld", "rgbx8", 1}, {"unsharp.weld", "rgbx8", 1},
                {"edges.weld", "rgbx8", 1}, {"warp.weld", "rgbx8", 1}, {"bloom.weld", "rgbx8", 4},
                {"video.weld", "i420", 1}};
  for (gsize i = 0; i < G_N_ELEMENTS(graphs); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = g_build_filename(BENCH_GRAPHS, graphs[i].file, NULL);
    g_autoptr(PxwDocument) document = pxw_document_load(path, &error);
    g_assert_no_error(error);
    g_autoptr(PxwGraph) graph = pxw_graph_new(document);
    g_autoptr(PxwCompiled) compiled =
        try_compile_graph(graph, (Setting){target, graphs[i].format}, &error);
    g_assert_no_error(error);
    if (count_kernels(compiled) > graphs[i].most_kernels)
      g_test_fail_printf("%s has %u kernels", graphs[i].file, count_kernels(compiled));
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_for_both_targets("/fusion/what-fuses", test_what_fuses);
  add_for_both_targets("/fusion/cheap-producer", test_cheap_producer_is_recomputed);
  add_for_both_targets("/fusion/dear-producer", test_dear_producer_is_stored);
  add_for_both_targets("/fusion/stencil-before-a-gather", test_stencil_before_a_gather_is_stored);
  add_for_both_targets("/fusion/dear-point-work-before-a-gather",
                       test_dear_point_work_before_a_gather_is_stored);
  add_for_both_targets("/fusion/stencil-of-another-size", test_stencil_of_another_size_is_stored);
  add_for_both_targets("/fusion/long-chain-of-stencils", test_long_chain_of_stencils_is_cut);
  g_test_add_func("/fusion/small-local-memory", test_small_local_memory_cuts_sooner);
  add_for_both_targets("/fusion/thousand-nodes", test_thousand_nodes_need_few_programs);
  g_test_add_func("/fusion/nodes-without-code", test_nodes_without_code_are_cut_too);
  add_for_both_targets("/fusion/many-inputs", test_inputs_of_a_kernel_are_capped);
  add_for_both_targets("/fusion/no-fuse", test_no_fuse);
  add_for_both_targets("/fusion/benchmark-graphs", test_benchmark_graphs);
  return g_test_run();
}
