/* Work that the compiler removes: affine runs, duplicates, dead nodes, and unneeded channels. */
#include "support.h"

/* The steps that are left after the last pass, one a line, as `explain --dump` prints them. */
static char *list_steps(const char *statements, const char *format)
{
  g_autoptr(GString) dump = g_string_new(NULL);
  g_autoptr(PxwCompiled) compiled = compile(statements, (Setting){.format = format, .dump = dump});
  return g_strdup(g_strrstr(dump->str, "after "));
}

static void test_affine_run_folds(void)
{
  g_autofree char *steps = list_steps("a = gain(src, amount=1 + time)\nb = saturation(a)\n"
                                      "c = invert(b)\nd = clamp(c)\ne = grayscale(d)\n"
                                      "f = brightness_contrast(e)\nout = output(f)",
                                      "rgba8");
  assert_contains(steps, "c = matrix(src) of a, b, c ");
  assert_contains(steps, "d = clamp(c)");
  assert_contains(steps, "f = matrix(d) of e, f ");
}

static void test_folding_keeps_what_others_read(void)
{
  g_autofree char *steps = list_steps("a = gain(src, amount=2)\nb = invert(a)\nc = saturation(b)\n"
                                      "d = blend(c, a)\nout = output(d)",
                                      "rgba8");
  assert_contains(steps, "a = gain(src)");
  assert_contains(steps, "c = matrix(a) of b, c ");
}

static void test_duplicates_merge(void)
{
  const char *text = "a = gamma(src, gamma=2)\nb = gamma(src, gamma=1 + 1)\nc = sobel(a)\n"
                     "d = sobel(b)\ne = blend(c, d)\nout = output(e)";
  g_autofree char *steps = list_steps(text, "rgba8");
  assert_contains(steps, "e = blend(c, c, none)");
  assert_lacks(steps, "b = ");

  g_autoptr(PxwCompiled) compiled = compile(text, (Setting){0});
  g_assert_true(g_strv_contains((const char *const *)get_kernel(compiled, 0)->nodes, "d"));
}

static void test_near_duplicates_stay(void)
{
  static const char *const pairs[] = {
      "a = gamma(src, gamma=2)\nb = gamma(src, gamma=2.000001)",
      "a = gain(src, amount=0)\nb = gain(src, amount=time)",
      "a = gain(src, amount=time)\nb = gain(src, amount=frame)",
      "a = to_srgb(src)\nb = to_linear(src)",
      "a = color_matrix(src, offset=[0, 0, 1])\nb = color_matrix(src, offset=[0, 0, 2])",
      "a = blend(src, src, mode=\"add\")\nb = blend(src, src, mode=\"screen\")",
      "a = blend(src, src)\nb = blend(src, src, src)",
      "other = input()\na = invert(src)\nb = invert(other)",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autofree char *text = g_strconcat(pairs[i], "\nc = blend(a, b)\nout = output(c)", NULL);
    g_autofree char *steps = list_steps(text, "rgba8");
    assert_contains(steps, "c = blend(a, b, none)");
  }
}

static void test_dead_and_bypassed_nodes_go(void)
{
  g_autofree char *steps =
      list_steps("a = sobel(src)\nb = gamma(src) bypass\nc = invert(b)\nout = output(c)", "rgba8");
  assert_contains(steps, "c = invert(src)");
  assert_lacks(steps, "sobel");
}

static void test_traits(void)
{
  static const struct {
    const char *format, *statements;
    gboolean opaque, gray;
  } cases[] = {
      {"rgbx8", "a = unsharp(src)", TRUE, FALSE},
      {"rgba8", "a = unsharp(src)", FALSE, FALSE},
      {"nv12", "a = resize(src, width=9)", TRUE, FALSE},
      {"rgbx8", "a = transform(src, angle=1)", FALSE, FALSE},
      {"rgba8", "g = grayscale(src)\na = gaussian_blur(g, sigma=40)", FALSE, TRUE},
      {"rgbx8", "g = threshold(src)\nh = gain(g)\na = invert(h)", TRUE, TRUE},
      {"rgbx8", "g = grayscale(src)\na = color_matrix(g)", TRUE, FALSE},
      {"rgbx8", "g = grayscale(src)\na = blend(g, src)", TRUE, FALSE},
      {"rgbx8", "t = transform(src)\na = blend(src, t)", TRUE, FALSE},
      {"rgbx8", "t = transform(src)\na = blend(t, src, opacity=0.5)", FALSE, FALSE},
      {"rgba8", "a = solid([1, 0, 0])", TRUE, FALSE},
      {"rgba8", "a = solid([1, 0, 0, 1 - time])", FALSE, FALSE},
      {"rgba8", "a = checker()", TRUE, FALSE},
      {"rgba8", "a = gradient(end=[1, 1, 1, 0.5])", FALSE, FALSE},
      {"rgbx8", "a = pad(src)", FALSE, FALSE},
      {"rgbx8", "a = pad(src, color=[0, 0, 0])", TRUE, FALSE},
      {"rgbx8", "a = pad(src, mode=\"edge\")", TRUE, FALSE},
      {"rgba8", "a = pad(src, mode=\"edge\")", FALSE, FALSE},
      {"rgbx8", "a = side_by_side(src, src)", TRUE, FALSE},
      {"rgbx8", "a = side_by_side(src, src, gap=1)", FALSE, FALSE},
      {"rgbx8", "c = resize(src, height=1)\na = side_by_side(src, c)", FALSE, FALSE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(cases[i].statements, "\nout = output(a)", NULL);
    g_autoptr(PxwCompiled) compiled = compile(text, (Setting){.format = cases[i].format});
    PxwImageInfo info = pxw_compiled_get_output(compiled, 0);
    if (info.opaque != cases[i].opaque || info.gray != cases[i].gray)
      g_test_fail_printf("<%s> is opaque=%d, gray=%d", text, info.opaque, info.gray);
  }
}

static void test_opaque_pictures_skip_alpha_work(void)
{
  const char *text = "a = gaussian_blur(src)\nout = output(a)";
  g_autofree char *opaque = list_steps(text, "rgbx8"), *translucent = list_steps(text, "rgba8");
  assert_lacks(opaque, "premultiply");
  assert_contains(translucent, " premultiply(");
  assert_contains(translucent, " unpremultiply(");
}

/* Floats a pixel in the plan's largest buffer, which holds a stored picture. */
static int count_stored_channels(const char *first_node, const char *format)
{
  g_autofree char *text =
      g_strdup_printf("a = %s(src)\nb = sobel(a)\nc = transform(b)\nout = output(c)", first_node);
  g_autoptr(PxwCompiled) compiled = compile(text, (Setting){NULL, format, 1024, 1024});
  const PxwPlan *plan = pxw_compiled_get_plan(compiled);
  g_autofree double *values = g_new(double, plan->n_formulas);
  pxw_formulas_evaluate(plan->formulas, plan->n_formulas, 0, 0, 0, NULL, values);
  double largest = 0;
  for (int i = 0; i < plan->n_buffers; i++)
    largest = MAX(largest, values[plan->buffers[i].length]);
  return (int)(largest / (1024 * 1024));
}

static void test_only_needed_channels_are_stored(void)
{
  g_assert_cmpint(count_stored_channels("grayscale", "rgbx8"), ==, 1);
  g_assert_cmpint(count_stored_channels("grayscale", "rgba8"), ==, 2);
  g_assert_cmpint(count_stored_channels("invert", "rgbx8"), ==, 3);
  g_assert_cmpint(count_stored_channels("invert", "rgba8"), ==, 4);
}

static void test_what_cannot_be_skipped_stays(void)
{
  static const char *const nodes[] = {
      "n = code(src, source=\"/// @skips opaque\\n/// @reduce sum\\n"
      "Pixel f(Pixel p) { return p * 0.375f; }\")\nout = output(n)",
      "n = code(source=\"/// @skips opaque\\n/// @input p optional\\n"
      "Pixel f(Pixel p) { return p * 0.375f; }\")\nout = output(n)",
  };
  for (guint i = 0; i < G_N_ELEMENTS(nodes); i++) {
    g_autoptr(PxwCompiled) compiled = compile(nodes[i], (Setting){0});
    assert_contains(pxw_compiled_get_plan(compiled)->programs[0], "0.375f");
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/algebra/affine-run-folds", test_affine_run_folds);
  g_test_add_func("/algebra/folding-keeps-what-others-read", test_folding_keeps_what_others_read);
  g_test_add_func("/algebra/duplicates-merge", test_duplicates_merge);
  g_test_add_func("/algebra/near-duplicates-stay", test_near_duplicates_stay);
  g_test_add_func("/algebra/dead-and-bypassed-nodes-go", test_dead_and_bypassed_nodes_go);
  g_test_add_func("/algebra/traits", test_traits);
  g_test_add_func("/algebra/opaque-skips-alpha-work", test_opaque_pictures_skip_alpha_work);
  g_test_add_func("/algebra/what-cannot-be-skipped-stays", test_what_cannot_be_skipped_stays);
  g_test_add_func("/algebra/only-needed-channels", test_only_needed_channels_are_stored);
  return g_test_run();
}
