#include "catalog/catalog.h"
#include "catalog/search.h"

#include "graph/literal.h"
#include "support.h"

#include <math.h>

static gpointer find_unsharp(gpointer unused)
{
  return (gpointer)pxw_catalog_find("unsharp");
}

/* First, while nothing has been parsed. */
static void test_threads(void)
{
  GThread *threads[4];
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("find", find_unsharp, NULL);
  const PxwNodeType *own = pxw_catalog_find("unsharp");
  g_assert_nonnull(own);
  for (guint i = 0; i < G_N_ELEMENTS(threads); i++)
    g_assert_true(g_thread_join(threads[i]) == own);
}

/* A file that does not parse logs a critical message, which ends the test. */
static void test_every_node_is_documented(void)
{
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  guint listed = 0;
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    g_assert_true(type->builtin && pxw_catalog_find(type->name) == type);
    g_assert_cmpint(g_strv_contains(pxw_catalog_get_names(), type->name), ==, !type->internal);
    if (!*type->help || !g_ascii_isupper(*type->title))
      g_test_fail_printf("%s needs a title and help", type->origin);
    for (guint n = 0; !type->internal && n < type->params->len; n++)
      if (!*g_array_index(type->params, PxwParam, n).help)
        g_test_fail_printf("%s has a parameter without help", type->origin);
    listed += !type->internal;
  }
  g_assert_cmpuint(listed, ==, g_strv_length((GStrv)pxw_catalog_get_names()));
  g_assert_null(pxw_catalog_find("no_such_node"));
}

/* A call that wires every input, and gives `value` to the parameter or to each of its entries. */
static char *call_with(const PxwNodeType *type, const PxwParam *param, double value)
{
  g_autofree char *number = pxw_format_number(value);
  GString *call = g_string_new(NULL);
  g_string_printf(call, "a = %s(", type->name);
  for (guint i = 0; i < type->inputs->len; i++)
    if (!g_array_index(type->inputs, PxwInput, i).optional)
      g_string_append(call, "src, ");
  if (type->kind == PXW_NODE_REPEAT)
    g_string_append(call, "node=\"invert\", ");

  gboolean list = param->type == PXW_PARAM_LIST || param->type == PXW_PARAM_COLOR;
  g_string_append_printf(call, "%s=%s%s", param->name, list ? "[" : "", number);
  for (guint i = 1; list && i < (param->length ? param->length : 3); i++)
    g_string_append_printf(call, ", %s", number);
  return g_string_free(g_string_append(call, list ? "])" : ")"), FALSE);
}

static void assert_refused(const PxwNodeType *type, const PxwParam *param, double value)
{
  g_autofree char *call = call_with(type, param, value);
  g_autoptr(PxwGraph) graph = make_graph(call);
  const GPtrArray *problems = pxw_graph_get_problems(graph);
  const char *message = problems->len ? ((const PxwProblem *)problems->pdata[0])->message : call;
  g_autofree char *named = g_strdup_printf("out of range: '%s' must be", param->name);
  assert_contains(message, named);
  const double ends[] = {param->low, param->high};
  for (guint i = 0; i < G_N_ELEMENTS(ends); i++) {
    g_autofree char *end = isfinite(ends[i]) ? pxw_format_number(ends[i]) : g_strdup("");
    const char *range = strstr(message, named);
    assert_contains(range ? range : message, end);
  }
}

static void test_every_range_is_enforced(void)
{
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    for (guint n = 0; !type->internal && n < type->params->len; n++) {
      const PxwParam *param = &g_array_index(type->params, PxwParam, n);
      if (isfinite(param->low))
        assert_refused(type, param, param->low - 1);
      if (isfinite(param->high))
        assert_refused(type, param, param->high + 1);
    }
  }
}

static void test_library_group(void)
{
  const PxwNodeType *resize = pxw_catalog_find("resize");
  g_assert_cmpint(resize->kind, ==, PXW_NODE_GROUP);
  g_assert_cmpstr(resize->category, ==, "geometry");
  g_assert_cmpint(get_param(resize, "width")->type, ==, PXW_PARAM_INT);
  g_assert_cmpint(get_param(resize, "filter")->type, ==, PXW_PARAM_CHOICE);
  g_assert_cmpstr(get_param(resize, "filter")->fallback_text, ==, "\"lanczos\"");
}

static void test_search(void)
{
  static const char *const cases[][2] = {
      {"gain", "gain"},
      {"Gauss", "gaussian_blur"},
      {"blur gaussian", "gaussian_blur"},
      {"gaussian_b", "gaussian_blur"},
      {"guassian", "gaussian_blur"},
      {"satru", "saturation"},
      {"greyscale", "grayscale"},
      {"sharpen", "unsharp"},
      {"contrast", "brightness_contrast"},
      {"green screen", "chroma_key"},
      {"mirorr", "flip"},
      {"debayer", "demosaic"},
      {"premultiply", "premultiply"},
      {"past_or_initial", NULL},
      {"gain zzzzz", NULL},
  };
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GPtrArray) found = pxw_search_node_types(types, cases[i][0]);
    const PxwNodeType *best = found->len > 0 ? found->pdata[0] : NULL;
    g_assert_cmpstr(best ? best->name : NULL, ==, cases[i][1]);
  }
  g_autoptr(GPtrArray) all = pxw_search_node_types(types, " ");
  g_assert_cmpuint(all->len, ==, g_strv_length((GStrv)pxw_catalog_get_names()));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/library/threads", test_threads);
  g_test_add_func("/library/every-node-is-documented", test_every_node_is_documented);
  g_test_add_func("/library/every-range-is-enforced", test_every_range_is_enforced);
  g_test_add_func("/library/group", test_library_group);
  g_test_add_func("/library/search", test_search);
  return g_test_run();
}
