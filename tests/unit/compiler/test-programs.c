/* What the text of a program may depend on, and so which edits wait for a build. */
#include "catalog/catalog.h"
#include "support.h"

static gboolean share_programs(PxwCompiled *a, PxwCompiled *b)
{
  const PxwPlan *one = pxw_compiled_get_plan(a), *other = pxw_compiled_get_plan(b);
  gboolean same = one->n_programs == other->n_programs;
  for (int i = 0; same && i < one->n_programs; i++)
    same = g_str_equal(one->programs[i], other->programs[i]);
  return same;
}

static gboolean have_same_programs(const char *first, Setting first_setting, const char *second,
                                   Setting second_setting)
{
  g_autoptr(PxwCompiled) a = compile(first, first_setting), b = compile(second, second_setting);
  return share_programs(a, b);
}

static const char look[] = "a = gain(src, amount=2)\nb = saturation(a, amount=0.5)\n"
                           "c = unsharp(b, sigma=2, amount=1.5)\nd = transform(c, angle=7, x=3)\n"
                           "e = gamma(d, gamma=2.2)\nf = blend(src, e, opacity=0.3)\n"
                           "out = output(f)";

static void test_numbers_are_data(gconstpointer target)
{
  const char *plain = "a = gain(src, amount=1)\nb = saturation(a, amount=0)\n"
                      "c = unsharp(b, sigma=1.95, amount=0)\nd = transform(c, angle=0, x=time)\n"
                      "e = gamma(d, gamma=1)\nf = blend(src, e, opacity=1)\nout = output(f)";
  g_assert_true(have_same_programs(look, (Setting){target}, plain, (Setting){target}));
}

static void test_sizes_are_data(gconstpointer target)
{
  g_assert_true(
      have_same_programs(look, (Setting){target}, look, (Setting){target, NULL, 1921, 1079}));
}

static void test_names_are_left_out(gconstpointer target)
{
  const char *renamed = "z = gain(src, amount=2)\nfloat = saturation(z, amount=0.5)\n"
                        "x = unsharp(float, sigma=2, amount=1.5)\n"
                        "kernel = transform(x, angle=7, x=3)\na = gamma(kernel, gamma=2.2)\n"
                        "M_PI = blend(src, a, opacity=0.3)\nresult = output(M_PI)";
  g_assert_true(have_same_programs(look, (Setting){target}, renamed, (Setting){target}));
}

static void test_choices_are_built_in(gconstpointer target)
{
  g_assert_false(
      have_same_programs("a = blend(src, src, mode=\"add\")\nout = output(a)", (Setting){target},
                         "a = blend(src, src, mode=\"hue\")\nout = output(a)", (Setting){target}));
}

/* A graph that calls `type` with one parameter set, or with none. */
static char *make_call(const PxwNodeType *type, const char *argument)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < type->inputs->len; i++)
    g_strv_builder_add(builder, "src");
  if (argument)
    g_strv_builder_add(builder, argument);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  g_autofree char *joined = g_strjoinv(", ", arguments);
  const PxwOutput *port = &g_array_index(type->outputs, PxwOutput, 0);
  if (port->number)
    return g_strdup_printf("a = %s(%s)\nb = gain(src, amount=a.%s)\nout = output(b)", type->name,
                           joined, port->name);
  return g_strdup_printf("a = %s(%s)\nout = output(a)", type->name, joined);
}

/* The ends of each slider, and every choice. */
static GPtrArray *list_arguments(const PxwNodeType *type)
{
  GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    for (char **choice = param->choices; choice && *choice; choice++)
      g_ptr_array_add(arguments, g_strdup_printf("%s=\"%s\"", param->name, *choice));
    if (param->type == PXW_PARAM_BOOL)
      g_ptr_array_add(arguments, g_strdup_printf("%s=%s", param->name,
                                                 param->fallback->number ? "false" : "true"));
    if (param->type != PXW_PARAM_FLOAT && param->type != PXW_PARAM_INT)
      continue;
    const double ends[] = {param->slider_low, param->slider_high, param->high};
    for (gsize k = 0; k < G_N_ELEMENTS(ends); k++)
      if (ABS(ends[k]) <= 10000)
        g_ptr_array_add(arguments, g_strdup_printf("%s=%g", param->name, ends[k]));
  }
  return arguments;
}

static void test_unfused_programs_serve_every_value(gconstpointer target)
{
  const Setting large = {target, .no_fuse = TRUE}, small = {target, NULL, 7, 5, .no_fuse = TRUE};
  for (const char *const *name = pxw_catalog_get_names(); *name; name++) {
    const PxwNodeType *type = pxw_catalog_find(*name);
    if (type->kind == PXW_NODE_INPUT || type->kind == PXW_NODE_REPEAT || type->outputs->len == 0)
      continue;
    g_autofree char *usual_call = make_call(type, NULL);
    g_autoptr(PxwCompiled) usual = NULL;
    g_autoptr(GPtrArray) arguments = list_arguments(type);
    g_ptr_array_add(arguments, NULL);
    for (guint i = 0; i < arguments->len; i++) {
      g_autofree char *call = make_call(type, arguments->pdata[i]);
      g_autoptr(PxwGraph) graph = make_graph(call);
      g_autoptr(PxwCompiled) other = try_compile_graph(graph, small, NULL);
      if (!other)
        continue; /* a node may have requirements that one parameter's range does not show */
      if (!usual)
        usual = compile(usual_call, large);
      if (!share_programs(usual, other)) {
        g_test_message("<%s> needs other programs", call);
        g_test_fail();
      }
    }
  }
}

static void test_identical_kernels_share_a_program(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled =
      compile("a = gamma(src, gamma=2)\nb = gamma(a, gamma=3)\nc = gamma(b, gamma=4)\n"
              "out = output(c)",
              (Setting){target, .no_fuse = TRUE});
  g_assert_cmpuint(count_kernels(compiled), ==, 5);
  g_assert_cmpint(pxw_compiled_get_plan(compiled)->n_programs, ==, 3);
}

static void test_readable_source_leads_back_to_nodes(gconstpointer target)
{
  g_autoptr(PxwCompiled) compiled = compile("lifted = gamma(src, gamma=2)\nout = output(lifted)",
                                            (Setting){target, .listing = PXW_LISTING_READABLE});
  const PxwKernelInfo *kernel = get_kernel(compiled, 0);
  assert_lacks(pxw_compiled_get_plan(compiled)->programs[0], "lifted");

  g_auto(GStrv) lines = g_strsplit(kernel->source, "\n", -1);
  g_assert_cmpuint(kernel->line_nodes->len, ==, g_strv_length(lines) - 1);
  guint n_calls = 0;
  for (guint i = 0; i < kernel->line_nodes->len; i++)
    if (strstr(lines[i], " lifted = ")) {
      g_assert_cmpstr(kernel->line_nodes->pdata[i], ==, "lifted");
      n_calls++;
    }
  g_assert_cmpuint(n_calls, >, 0);
}

static void test_portable_listing_leaves_choices_to_macros(void)
{
  g_autoptr(PxwCompiled) compiled = compile(
      "a = sobel(src)\nout = output(a)", (Setting){NULL, "bgra8", .listing = PXW_LISTING_PORTABLE});
  const char *listed = get_kernel(compiled, 0)->source;
  assert_contains(listed, "vectorize_width(LANES) interleave_count(16 / LANES)");
  assert_contains(listed, "#ifdef BLUE_FIRST");
  const char *built = pxw_compiled_get_plan(compiled)->programs[0];
  assert_contains(built, "vectorize_width(8) interleave_count(2)");
  assert_lacks(built, "BLUE_FIRST");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_for_both_targets("/programs/numbers-are-data", test_numbers_are_data);
  add_for_both_targets("/programs/sizes-are-data", test_sizes_are_data);
  add_for_both_targets("/programs/names-are-left-out", test_names_are_left_out);
  add_for_both_targets("/programs/choices-are-built-in", test_choices_are_built_in);
  add_for_both_targets("/programs/unfused-serve-every-value",
                       test_unfused_programs_serve_every_value);
  add_for_both_targets("/programs/identical-kernels", test_identical_kernels_share_a_program);
  add_for_both_targets("/programs/readable-source", test_readable_source_leads_back_to_nodes);
  g_test_add_func("/programs/portable-listing", test_portable_listing_leaves_choices_to_macros);
  return g_test_run();
}
