/* Each fault in a graph gives exactly one problem, with this place and message. */
#include "graph/error.h"
#include "support.h"

typedef struct {
  const char *name, *statements, *message;
} Case;

#define PASSES_MODE "group g(i, m=\"add\") {\n a = blend(i, i, mode=m)\n return a\n}\n"

static const Case cases[] = {
    {"type", "a = gian(src)", "3:5: Unknown node type 'gian'. Did you mean 'gain'?"},
    {"type-far", "a = xyzzy(src)", "3:5: Unknown node type 'xyzzy'. The editor's node search"},
    {"type-function", "a = sin(1)", "3:5: 'sin' is a function of numbers, not a node"},
    {"argument", "a = gain(src, amout=2)", "3:15: 'gain' has no argument 'amout'. Did you mean"},
    {"argument-far", "a = gain(src, zzz=2)", "Use one of: image, amount."},
    {"misspelled-input", "a = gain(imag=src)", "3:10: 'gain' has no argument 'imag'"},
    {"name", "a = gain(scr)", "3:10: Unknown name 'scr'. Did you mean 'src'?"},
    {"port", "a = gain(src, src.widht)", "3:15: 'src' has no output 'widht'. Did you mean 'width'"},
    {"port-of-number", "let k = pi.width", "3:9: 'pi' has no output 'width'."},
    {"function", "let k = sqr(2)", "3:9: There is no function 'sqr'. Did you mean 'sqrt'?"},
    {"function-count", "let k = pow(2)", "3:9: 'pow' takes 2"},
    {"nested-node", "a = gain(invert(src))", "3:10: The node 'invert' cannot be called inside"},
    {"choice", "a = blend(src, src, mode=\"scren\")", "3:26: 'mode' has no choice \"scren\". Did"},
    {"choice-unquoted", "a = blend(src, src, mode=screen)", "3:26: A choice needs quotes"},
    {"choice-number", "a = blend(src, src, mode=1)", "3:26: 'mode' takes a choice such as"},
    {"choice-by-param", "param m = \"x\"\na = blend(src, src, mode=m)", "4:26: 'mode' has no"},
    {"choice-by-group", PASSES_MODE "b = g(src, m=\"scren\")", "7:14: 'm' has no choice"},
    {"choice-by-two-groups",
     PASSES_MODE "group h(i, n=\"add\") {\n a = g(i, n)\n return a\n}\nb = h(src, \"x\")",
     "11:12: 'n' has no choice"},
    {"too-many", "a = gain(src, 1, 2, 3)", "3:18: Too many arguments for gain(image, amount)."},
    {"twice", "a = gain(src, 1, amount=2)", "3:18: 'amount' is given twice"},
    {"missing", "a = blend(src)", "3:5: 'a' is missing its input 'top'"},
    {"number-for-image", "a = gain(2)", "3:10: 'image' takes an image, not a number"},
    {"image-for-number", "a = gain(src, src)", "3:15: 'amount' takes a number, but 'src' is an"},
    {"image-in-sum", "a = gain(src, 1 + src)", "3:19: A number is needed here, but 'src' is an"},
    {"string-for-number", "a = gain(src, \"2\")", "3:15: 'amount' takes a number, not a string"},
    {"boolean-for-number", "a = gain(src, true)", "3:15: 'amount' takes a number, not true or"},
    {"number-for-boolean", "a = input(loop=2)", "3:16: 'loop' takes true or false, not a number"},
    {"string-in-condition", "let k = time > 1 ? \"a\" : 2", "3:20: A number is needed here"},
    {"length", "a = color_matrix(src, [1, 2])", "3:23: 'matrix' takes a list of length 9, not 2"},
    {"fraction", "a = resize(src, 10.5)", "3:17: 'width' takes a whole number, not 10.5"},
    {"range", "a = saturation(src, -1)", "3:21: -1 is out of range: 'amount' must be from 0 to 10"},
    {"param-range", "param p = 6 range(0, 5)", "3:11: 6 is out of range: 'p' must be from 0 to 5"},
    {"param-of-node", "param p = src.width", "3:11: A param can use only other params"},
    {"cycle", "a = invert(c)\nb = invert(a)\nc = invert(b)", "There is a cycle: a -> b -> c -> a."},
    {"cycle-of-one", "a = gain(src, a.width)", "3:15: There is a cycle: a -> a."},
    {"cycle-of-params", "param p = q\nparam q = p", "There is a cycle: p -> q -> p."},
    {"use-of-output", "out = output(src)\na = gain(out)", "4:10: 'out' is an output"},
    {"computed-output", "out = output(src, depth=4 * 2)", "3:25: 'depth' of an input or output"},
    {"output-range", "param d = 99\nout = output(src, depth=d)", "3:11: 99 is out of range"},
    {"two-mains", "a = input(main=true)\nb = input(main=true)", "4:16: 'a' is already the main"},
    {"bypass", "a = input() bypass", "3:5: 'a' has no input to pass on"},
    {"duplicate", "src = input()", "3:1: The name 'src' is already in use"},
    {"recursion",
     "group f(i) {\n a = g(i)\n return a\n}\ngroup g(i) {\n a = f(i)\n return a\n}\nb = f(src)",
     "8:6: A group cannot call itself: f -> g -> f."},
    {"group-twice", "group g(i) { return i }\ngroup g(i) { return i }", "4:7: "},
    {"group-outside", "group g(i) { return src }", "3:21: A group can use only params from"},
    {"group-no-return", "group g(i) {\n}\na = g(src)\nb = gain(a)", "3:7: The group 'g' gives"},
    {"group-returns", "group g(i) { return i, i }", "3:24: The group already has an output"},
    {"group-string", "group g(i) { return \"a\" }", "3:21: A group gives images and numbers"},
    {"group-input", "group g() {\n a = input()\n return a\n}", "4:6: 'input' cannot stand inside"},
    {"group-name", "group g(i) {\n i = invert(i2)\n return i\n}", "4:2: The name 'i' is already"},
    {"group-default", "group g(i, m=\"x\") {\n a = blend(i, i, mode=m)\n return a\n}",
     "4:23: 'mode' has no choice \"x\""},
    {"group-tag", "## @taps 1\ngroup g(i) { return i }", "3:4: '@taps' is for nodes written in"},
    {"group-number", "group g(i) { return k=2 }\na = g(src)\nb = gain(a)", "5:10: 'image' takes"},
    {"group-unreadable", "group g(i,, k=2) { return i }\na = g(src)", "3:11: "},
};

static void test_case(gconstpointer data)
{
  const Case *test = data;
  g_autoptr(PxwGraph) graph = make_graph(test->statements);
  g_autoptr(GError) error = NULL;
  g_assert_false(pxw_graph_check(graph, &error));
  g_assert_error(error, PXW_ERROR, PXW_ERROR_GRAPH);
  assert_contains(error->message, test->message);
  g_assert_cmpuint(pxw_graph_get_problems(graph)->len, ==, 1);
}

static void test_all_in_file_order(void)
{
  g_autoptr(PxwGraph) graph = make_graph("a = gain(b, \"x\")\nb = = 1\n"
                                         "group g(i) { return j }\nparam p = 2 range(0, 1)");
  const char *const statements[] = {"a", "b", "g", "p"};
  const GPtrArray *problems = pxw_graph_get_problems(graph);
  g_assert_cmpuint(problems->len, ==, G_N_ELEMENTS(statements));
  for (guint i = 0; i < G_N_ELEMENTS(statements); i++)
    g_assert_cmpstr(((const PxwProblem *)problems->pdata[i])->statement, ==, statements[i]);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/problems/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/problems/all-in-file-order", test_all_in_file_order);
  return g_test_run();
}
