#include "catalog/catalog.h"

#include "support.h"

static PxwGraph *make_sound_graph(const char *statements)
{
  PxwGraph *graph = make_graph(statements);
  g_autoptr(GError) error = NULL;
  pxw_graph_check(graph, &error);
  g_assert_no_error(error);
  return graph;
}

/* A broken statement has a ! after its name. */
static void assert_order(const PxwScope *scope, const char *expected)
{
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < scope->ordered->len; i++) {
    const PxwNode *node = scope->ordered->pdata[i];
    g_string_append_printf(names, "%s%s ", node->statement->name, node->broken ? "!" : "");
  }
  g_assert_cmpstr(g_strchomp(names->str), ==, expected);
}

static void test_binding(void)
{
  g_autoptr(PxwGraph) graph = make_sound_graph("a = gain(src, 2)\n"
                                               "b = blend(a, opacity=0.5, top=src)");
  g_assert_cmpfloat(pxw_graph_find_node(graph, "a")->params[0]->number, ==, 2);
  const PxwNode *b = pxw_graph_find_node(graph, "b");
  g_assert_cmpstr(b->inputs[0]->text, ==, "a");
  g_assert_cmpstr(b->inputs[1]->text, ==, "src");
  g_assert_null(b->inputs[2]);
  g_assert_null(b->params[0]);
  g_assert_cmpfloat(b->params[1]->number, ==, 0.5);
}

static void test_accepted(void)
{
  static const char *const cases[] = {
      "a = saturation(src, amount=5 * 100)",
      "param big = 500\na = saturation(src, amount=big)",
      "a = gain(src, amount=keys(0, 1, 2, 3) * sin(time * pi) + (frame > 2))",
      "a = resize(src, width=src.width / 3)",
      "param m = \"screen\"\na = blend(src, src, mode=m, opacity=m == \"add\" ? 1 : 0.5)",
      "param m = [1, 2, 3]\na = color_matrix(src, offset=m)",
      "time = gain(src)\na = invert(time)",
      "gain = gain(src)\na = gain(gain.image)",
      "param half = pi / 2\nparam quarter = half / 2",
      "b = input(loop=1)",
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    pxw_graph_unref(make_sound_graph(cases[i]));
}

static void test_order(void)
{
  g_autoptr(PxwGraph) graph = make_sound_graph("out = output(b)\nb = gain(a, amount=k)\n"
                                               "let k = a.width * p\na = invert(src)\nparam p = 1");
  assert_order(pxw_graph_get_scope(graph), "p src a k b out");
  g_assert_null(pxw_graph_find_node(graph, "k"));
}

static void test_broken_spreads_downstream_only(void)
{
  g_autoptr(PxwGraph) graph = make_graph("after = invert(x)\nx = invert(y)\ny = invert(x)\n"
                                         "bad = nothing(src)\nnext = invert(bad)\n"
                                         "cut = invert(src src)\nlast = invert(cut)\n"
                                         "fine = invert(src)");
  assert_order(pxw_graph_get_scope(graph), "src bad! next! last! fine y! x! after!");
  g_assert_cmpuint(pxw_graph_get_problems(graph)->len, ==, 3);
  g_assert_cmpstr(pxw_graph_find_node(graph, "y")->inputs[0]->text, ==, "x");
}

static void test_group(void)
{
  g_autoptr(PxwGraph) graph =
      make_sound_graph("param strength = 2\n"
                       "a = glow(src, src, 3, mode=\"add\")\n"
                       "b = blend(a, a.mask, opacity=a.level)\n"
                       "## Glow\n## @param count integer range(1, 9)\n"
                       "group glow(image, count=2, other, mode=\"screen\", on=true, m=[1, 2]) {\n"
                       "  lit = blend(image, halo, mode=mode)\n"
                       "  halo = gain(other, amount=strength * count)\n"
                       "  return lit, mask=halo, level=1 / count\n"
                       "}");
  const PxwNode *a = pxw_graph_find_node(graph, "a");
  const PxwNodeType *glow = a->type;
  g_assert_true(glow == pxw_graph_find_type(graph, "glow") && !glow->builtin);
  g_assert_cmpstr(glow->title, ==, "Glow");
  g_assert_cmpuint(glow->inputs->len, ==, 2);
  g_assert_cmpfloat(a->params[0]->number, ==, 3);
  g_assert_cmpint(get_param(glow, "count")->type, ==, PXW_PARAM_INT);
  g_assert_cmpint(get_param(glow, "mode")->type, ==, PXW_PARAM_TEXT);
  g_assert_cmpint(get_param(glow, "on")->type, ==, PXW_PARAM_BOOL);
  g_assert_cmpint(get_param(glow, "m")->type, ==, PXW_PARAM_LIST);

  const PxwOutput *outputs = &g_array_index(glow->outputs, PxwOutput, 0);
  g_assert_cmpstr(outputs[0].name, ==, "image");
  g_assert_true(!outputs[0].number && !outputs[1].number && outputs[2].number);
  const PxwScope *scope = pxw_graph_get_group_scope(graph, glow);
  assert_order(scope, "halo lit");
  g_assert_cmpstr(scope->results[1]->text, ==, "halo");
}

static void test_shadowing(void)
{
  g_autoptr(PxwGraph) graph = make_sound_graph("group gaussian_blur(image) { return image }\n"
                                               "own = gaussian_blur(src)\nsharp = unsharp(src)");
  const PxwNodeType *builtin = pxw_catalog_find("gaussian_blur");
  g_assert_false(pxw_graph_find_node(graph, "own")->type->builtin);

  const PxwScope *scope =
      pxw_graph_get_group_scope(graph, pxw_graph_find_node(graph, "sharp")->type);
  guint uses = 0;
  for (guint i = 0; i < scope->ordered->len; i++)
    uses += ((const PxwNode *)scope->ordered->pdata[i])->type == builtin;
  g_assert_cmpuint(uses, ==, 1);

  g_autoptr(GPtrArray) types = pxw_graph_list_types(graph);
  g_assert_true(types->pdata[0] == pxw_graph_find_type(graph, "gaussian_blur"));
  g_assert_false(g_ptr_array_find(types, builtin, NULL));
}

static void test_inputs_and_literals(void)
{
  g_autoptr(PxwGraph) graph = make_sound_graph("param file = \"a.png\"\nlet k = 2\n"
                                               "b = input(file, main=true)\nc = gain(b, k)");
  const PxwNode *b = pxw_graph_find_node(graph, "b");
  g_assert_true(pxw_graph_get_main_input(graph) == b);
  g_assert_cmpstr(pxw_graph_get_literal(graph, b, "source")->text, ==, "a.png");
  g_assert_cmpint(pxw_graph_get_literal(graph, b, "loop")->kind, ==, PXW_EXPR_BOOLEAN);
  g_assert_null(pxw_graph_get_literal(graph, pxw_graph_find_node(graph, "c"), "amount"));

  g_autoptr(PxwGraph) plain = make_sound_graph("b = input()");
  g_assert_true(pxw_graph_get_main_input(plain) == pxw_graph_find_node(plain, "src"));
}

static PxwGraph *make_chain(guint length, const char *first)
{
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < length; i++)
    g_string_append_printf(text, "n%u = invert(n%u)\n", i, i + 1);
  g_string_append_printf(text, "n%u = invert(%s)", length, first);
  return make_graph(text->str);
}

static void test_long_chain(void)
{
  g_autoptr(PxwGraph) chain = make_chain(100000, "src");
  g_assert_true(pxw_graph_check(chain, NULL));
  g_assert_true(pxw_graph_get_scope(chain)->ordered->pdata[100001] ==
                pxw_graph_find_node(chain, "n0"));

  g_autoptr(PxwGraph) ring = make_chain(100000, "n0");
  const GPtrArray *problems = pxw_graph_get_problems(ring);
  g_assert_cmpuint(problems->len, ==, 1);
  assert_contains(((const PxwProblem *)problems->pdata[0])->message, "-> ... -> n0.");
}

static void test_deep_groups(void)
{
  g_autoptr(GString) text = g_string_new("a = g0(src)\ngroup g1000(i) { return i }\n");
  for (guint i = 0; i < 1000; i++)
    g_string_append_printf(text, "group g%u(i) {\n a = g%u(i)\n return a\n}\n", i, i + 1);
  g_autoptr(PxwGraph) graph = make_graph(text->str);
  const GPtrArray *problems = pxw_graph_get_problems(graph);
  g_assert_cmpuint(problems->len, ==, 1);
  assert_contains(((const PxwProblem *)problems->pdata[0])->message, "nested more than 64 deep");
  g_assert_true(pxw_graph_find_node(graph, "a")->broken);
}

/* As in the editor, which shows a graph at every stage of being written. */
static void test_damaged_text(void)
{
  const char *text = "param p = [1, 2, 3] range(0, 4)\n## G\n## @param k range(0, 2) \"K\"\n"
                     "group g(i, k=1, m=\"add\") {\n let h = k / 2\n a = blend(i, i, mode=m)\n"
                     " return a, h=h\n}\nb = g(src, 2) bypass @ 1, 2\n"
                     "c = color_matrix(b, offset=p)\nd = gain(c, b.h)\nout = output(d)";
  pxw_graph_unref(make_sound_graph(text));
  for (gsize i = 0; i < strlen(text); i++) {
    g_autofree char *gapped = g_strdup_printf("%.*s%s", (int)i, text, text + i + 1);
    g_autoptr(PxwGraph) graph = make_graph(gapped);
    const GPtrArray *ordered = pxw_graph_get_scope(graph)->ordered;
    for (guint n = 0; n < ordered->len; n++)
      g_assert_false(((const PxwNode *)ordered->pdata[n])->broken && pxw_graph_check(graph, NULL));
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/binding", test_binding);
  g_test_add_func("/graph/accepted", test_accepted);
  g_test_add_func("/graph/order", test_order);
  g_test_add_func("/graph/broken-spreads-downstream-only", test_broken_spreads_downstream_only);
  g_test_add_func("/graph/group", test_group);
  g_test_add_func("/graph/shadowing", test_shadowing);
  g_test_add_func("/graph/inputs-and-literals", test_inputs_and_literals);
  g_test_add_func("/graph/long-chain", test_long_chain);
  g_test_add_func("/graph/deep-groups", test_deep_groups);
  g_test_add_func("/graph/damaged-text", test_damaged_text);
  return g_test_run();
}
