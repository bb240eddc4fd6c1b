#include "catalog/override.h"

#include "graph/error.h"
#include "support.h"

static const char statements[] = "param strength = 1.5 range(0, 5) # kept\n"
                                 "param look = \"add\"\n"
                                 "a = saturation(src, 2)\n"
                                 "b = blend(src, a, mode=look, opacity=strength / 5)\n"
                                 "c = color_matrix(b)\n"
                                 "param alias = look\n"
                                 "r = repeat(c, \"gain\", 3)";

static PxwDocument *apply(const char *text, const char *setting, GError **error)
{
  g_autoptr(PxwGraph) graph = make_graph(text);
  return pxw_override_apply(pxw_graph_get_document(graph), (const char *[]){setting, NULL}, error);
}

static void test_accepted(void)
{
  static const char *const cases[][2] = {
      {"strength=3", "param strength = 3 range(0, 5) # kept"},
      {"strength=3 # note", "param strength = 3 range(0, 5) # kept"},
      {"look=color-dodge", "param look = \"color-dodge\""},
      {"look=\"screen\"", "param look = \"screen\""},
      {"a.amount=0.5", "saturation(src, 0.5)"},
      {"a.amount=(1 + time)", "saturation(src, (1 + time))"},
      {"b.mode=screen", "mode=\"screen\", opacity"},
      {"c.offset=1,2,3", "color_matrix(b, offset=[1,2,3])"},
      {"c.offset=[1, 2, 3]", "color_matrix(b, offset=[1, 2, 3])"},
      {"src.source=a=b \"c\".png", "\"a=b \\\"c\\\".png\""},
      {"src.loop=true", "input(loop=true)"},
      {"alias=screen", "param alias = \"screen\""},
      {"r.amount=2", "repeat(c, \"gain\", 3, amount=2)"},
      {"r.times=5", "repeat(c, \"gain\", 5)"},
      {"r.node=invert", "repeat(c, \"invert\", 3)"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PxwDocument) document = apply(statements, cases[i][0], &error);
    g_assert_no_error(error);
    assert_contains(pxw_document_get_text(document), cases[i][1]);
    g_assert_cmpstr(pxw_document_get_path(document), ==, "t.weld");
  }
}

static void test_refused(void)
{
  static const char *const cases[][2] = {
      {"strength", "Write PARAM=VALUE or NODE.PARAM=VALUE."},
      {"strenght=1", "The graph has no param 'strenght'. Did you mean 'strength'?"},
      {"strength=9", "9 is out of range: 'strength' must be from 0 to 5."},
      {"strength=", "Expected a value"},
      {"strength=much", "Unknown name 'much'"},
      {"look=scren", "'mode' has no choice \"scren\". Did you mean 'screen'?"},
      {"a=1", "'a' is a node"},
      {"scr.loop=true", "The graph has no node 'scr'. Did you mean 'src'?"},
      {"a.amout=1", "'a' has no parameter 'amout'. Did you mean 'amount'?"},
      {"r.time=1", "'r' has no parameter 'time'. Did you mean 'times'?"},
      {"a.amount=11", "11 is out of range: 'amount' must be from 0 to 10."},
      {"a.amount=1) bypass #", "Expected the end of the value"},
      {"c.offset=1,2", "'offset' takes a list of length 3, not 2."},
      {"c.offset=1,,2", "Expected a value"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(apply(statements, cases[i][0], &error));
    g_assert_error(error, PXW_ERROR, PXW_ERROR_USAGE);
    g_autofree char *expected = g_strdup_printf("--set %s: %s", cases[i][0], cases[i][1]);
    assert_contains(error->message, expected);
  }
}

static void test_older_problems_are_not_blamed_on_the_option(void)
{
  static const char *const cases[] = {"a = gain(src)\nb = gian(a)", "a = gian(src)", "a = gain(,"};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PxwDocument) document = apply(cases[i], "a.amount=2", NULL);
    g_assert_nonnull(document);
    g_autoptr(PxwGraph) graph = pxw_graph_new(document);
    g_assert_false(pxw_graph_check(graph, NULL));
  }
}

static void test_last_setting_wins(void)
{
  g_autoptr(PxwGraph) graph = make_graph(statements);
  const char *const settings[] = {"strength=1", "look=hue", "strength=4", NULL};
  g_autoptr(PxwDocument) document =
      pxw_override_apply(pxw_graph_get_document(graph), settings, NULL);
  g_assert_cmpfloat(pxw_document_find(document, "strength")->value->number, ==, 4);
  g_assert_cmpstr(pxw_document_find(document, "look")->value->text, ==, "hue");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/override/accepted", test_accepted);
  g_test_add_func("/override/refused", test_refused);
  g_test_add_func("/override/older-problems", test_older_problems_are_not_blamed_on_the_option);
  g_test_add_func("/override/last-setting-wins", test_last_setting_wins);
  return g_test_run();
}
