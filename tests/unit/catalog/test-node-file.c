#include "catalog/node-file.h"

#include "graph/error.h"
#include "support.h"

#include <math.h>

static const char rich_node[] =
    "/// Rich Node\r\n"
    "/// Help on\n"
    "/// two lines.\n"
    "/// @input mask optional \"Where\"\n"
    "/// @param mode \"b\" choices(\"a\",\r\n"
    "///   \"b\") \"How\"\n"
    "/// @param count image.width / 2 integer range(1, inf) unit(px)\n"
    "/// @param spread -1.5 range(-4, 4) slider(-2, 9)\n"
    "/// @let radius = mode == \"a\" ? count : 2\n"
    "/// @table weights 2 * radius + 1\n"
    "/// @reach radius\n"
    "/// @taps 2 * radius + 1\n"
    "/// @specialize mode radius\n"
    "/// @keeps gray\n"
    "/// @keeps-first opaque gray\n"
    "/// @example count=3\n"
    "/// @keywords one, two words\n"
    "\n"
    "/// A helper's own comment.\n"
    "float weights_entry(int i, float spread, Here here) { return spread; }\n"
    "Pixel rich(Pixel so_far, int tap, Image image, Pixel mask, Table weights, int radius,\n"
    "           int mode, Color tint) { return near(image, tap - radius, 0); }\n";

static PxwNodeType *parse(const char *text)
{
  g_autoptr(GError) error = NULL;
  PxwSpan fault;
  PxwNodeType *type = pxw_node_file_parse(text, "t.cl", &fault, &error);
  g_assert_no_error(error);
  return type;
}

static void assert_param_order(const PxwNodeType *type, const char *expected)
{
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < type->params->len; i++)
    g_string_append_printf(names, "%s ", g_array_index(type->params, PxwParam, i).name);
  g_assert_cmpstr(g_strchomp(names->str), ==, expected);
}

static void test_header(void)
{
  g_autoptr(PxwNodeType) type = parse(rich_node);
  g_assert_cmpstr(type->name, ==, "rich");
  g_assert_cmpstr(type->title, ==, "Rich Node");
  g_assert_cmpstr(type->help, ==, "Help on two lines.");
  g_assert_cmpstr(type->example, ==, "count=3");
  g_assert_cmpstrv(type->keywords, ((const char *[]){"one", "two words", NULL}));
  g_assert_cmpstrv(type->specialize, ((const char *[]){"mode", "radius", NULL}));
  g_assert_cmpint(type->keeps, ==, PXW_TRAIT_GRAY);
  g_assert_cmpint(type->keeps_first, ==, PXW_TRAIT_OPAQUE | PXW_TRAIT_GRAY);
  g_assert_cmpstr(type->reach_x->text, ==, "radius");
  g_assert_cmpstr(type->reach_y->text, ==, "radius");
  g_assert_cmpint(pxw_node_type_find_table(type, "weights"), ==, 0);
}

static void test_ports(void)
{
  g_autoptr(PxwNodeType) type = parse(rich_node);
  g_assert_cmpuint(type->inputs->len, ==, 2);
  const PxwInput *inputs = &g_array_index(type->inputs, PxwInput, 0);
  g_assert_true(inputs[0].whole && !inputs[0].optional && !inputs[1].whole && inputs[1].optional);
  g_assert_cmpstr(inputs[1].help, ==, "Where");
  assert_param_order(type, "mode count spread tint");

  const PxwParam *mode = get_param(type, "mode"), *count = get_param(type, "count");
  g_assert_cmpint(mode->type, ==, PXW_PARAM_CHOICE);
  g_assert_cmpstrv(mode->choices, ((const char *[]){"a", "b", NULL}));
  g_assert_cmpstr(mode->help, ==, "How");
  g_assert_cmpint(count->type, ==, PXW_PARAM_INT);
  g_assert_cmpstr(count->fallback_text, ==, "image.width / 2");
  g_assert_cmpstr(count->unit, ==, "px");
  g_assert_true(count->low == 1 && isinf(count->high) && isfinite(count->slider_high));

  const PxwParam *spread = get_param(type, "spread");
  g_assert_cmpfloat(spread->fallback->number, ==, -1.5);
  g_assert_true(spread->slider_low == -2 && spread->slider_high == 4);
}

static void test_without_header(void)
{
  g_autoptr(PxwNodeType) type =
      parse("Pixel plain(float f, Pixel image, int i, bool b, Color c, const float m[2], Table t,"
            " Text s) { return image; }");
  const struct {
    const char *name, *fallback;
    PxwParamType type;
  } expected[] = {
      {"f", "0", PXW_PARAM_FLOAT},     {"i", "0", PXW_PARAM_INT},
      {"b", "false", PXW_PARAM_BOOL},  {"c", "[0, 0, 0]", PXW_PARAM_COLOR},
      {"m", "[0, 0]", PXW_PARAM_LIST}, {"t", "[0]", PXW_PARAM_LIST},
      {"s", "\"\"", PXW_PARAM_TEXT},
  };
  for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
    const PxwParam *param = get_param(type, expected[i].name);
    g_assert_cmpint(param->type, ==, expected[i].type);
    g_assert_cmpstr(param->fallback_text, ==, expected[i].fallback);
    g_assert_cmpfloat(param->slider_low, <, param->slider_high);
  }
  g_assert_cmpuint(get_param(type, "m")->length, ==, 2);
  g_assert_cmpint(pxw_node_type_find_output(type, "image"), ==, 0);
}

static void test_signature_gives_order(void)
{
  g_autoptr(PxwNodeType) type =
      parse("/// @param b 1\n/// @param a 2\nPixel f(float a, float b, float c) { return 0; }");
  assert_param_order(type, "a b c");
}

static void test_kinds(void)
{
  static const char *const cases[][2] = {
      {"Pixel f(Pixel a, Pixel b) {}", "point"},
      {"Pixel f(Here here) {}", "generator"},
      {"/// @reach 1\nPixel f(Image a) { Pixel sample = near(a, 0, 0); }", "stencil"},
      {"Pixel f(Image a) { return sample(a, 0, 0); }", "gather"},
      {"Pixel f(Image a) { return fetch_row(a, 0); }", "gather"},
      {"/// @size 2, a.height\nPixel f(Image a) {}", "gather"},
      {"/// @primitive output\nvoid f(Pixel a);", "output"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PxwNodeType) type = parse(cases[i][0]);
    g_assert_cmpstr(pxw_node_kind_name(type->kind), ==, cases[i][1]);
    g_assert_cmpuint(type->outputs->len, ==, type->kind != PXW_NODE_OUTPUT);
  }
}

#define NODE "\nPixel f(Pixel image, float amount) {}"

static void test_errors(void)
{
  static const char *const cases[][2] = {
      {"", "1:1: There is no function here"},
      {"Pixel f(Pixel p) {}\nfloat g(float x) {}", "2:7: The last function is the node"},
      {"Pixel f(Pixel p);", "1:7: The node 'f' needs a body"},
      {"Pixel f(\x9c", "1:8: This '(' is never closed."},
      {"Pixel f(float4 p) {}", "1:16: A node cannot take 'p'"},
      {"Pixel f(float *p) {}", "1:16: A node cannot take 'p'"},
      {"Pixel f(Pixel p, float p) {}", "1:24: The name 'p' is already in use"},
      {"Pixel f(Image p) { near(p, 1, 1); }", "1:20: near() needs a tag"},
      {"/// @parm amount 1" NODE, "1:5: Unknown tag '@parm'. Did you mean '@param'?"},
      {"/// @param amout 1" NODE, "1:12: 'f' has no parameter 'amout'. Did you mean 'amount'?"},
      {"/// @input imag" NODE, "1:12: 'f' has no input 'imag'. Did you mean 'image'?"},
      {"/// @param amount" NODE, "1:18: This tag is written: @param NAME DEFAULT"},
      {"/// @param amount range(0, 1)" NODE, "1:19: This tag is written: @param NAME DEFAULT"},
      {"/// @param amount 1\n///   rnge(0, 1)" NODE, "2:7: This tag has no word 'rnge'. Did"},
      {"/// @param amount 1 range(2, 0)" NODE, "1:21: The first bound must be below"},
      {"/// @param amount 3 range(0, 2)" NODE, "1:19: 3 is out of range"},
      {"/// @param amount [1]" NODE, "1:19: 'amount' takes a number, not a list"},
      {"/// @param amount 1 choices(\"a\")" NODE, "1:12: 'choices' does not suit"},
      {"/// @param amount 1\n/// @param amount 2" NODE, "2:12: 'amount' is described twice"},
      {"/// @let a = b\n/// @let b = 1" NODE, "1:14: Unknown name 'b'"},
      {"/// @let a = image * 2" NODE, "1:14: A number is needed here"},
      {"/// @let image = 2" NODE, "2:15: 'image' comes from '@let'"},
      {"/// @require 1 2" NODE, "1:16: This tag is written: @require CONDITION"},
      {"/// @size 2" NODE, "1:12: This tag is written: @size WIDTH, HEIGHT"},
      {"/// @size 2, 2" NODE, "1:11: A node with '@size' must read an Image"},
      {"/// @affine\n/// @affine" NODE, "2:5: '@affine' is given twice"},
      {"/// @affine yes" NODE, "1:13: This tag is written: @affine"},
      {"/// @keeps grey" NODE, "1:12: This tag has no word 'grey'. Did you mean 'gray'?"},
      {"/// @taps 3" NODE, "1:11: With '@taps' the node must take"},
      {"/// @specialize size" NODE, "1:5: 'size' is not a parameter"},
      {"/// @table t 3" NODE, "1:14: The table needs a function 'float t_entry(int i, ...)'"},
      {"/// @table t 3\nfloat t_entry(int i, int n) {}" NODE, "2:26: 'n' is not a parameter"},
      {"/// @affine\n// more\n/// @keeps gray" NODE, "3:1: A node file has one header"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    PxwSpan fault;
    g_assert_null(pxw_node_file_parse(cases[i][0], "t.cl", &fault, &error));
    g_assert_error(error, PXW_ERROR, PXW_ERROR_GRAPH);
    g_autofree char *expected = g_strconcat("t.cl:", cases[i][1], NULL);
    g_autofree char *message = pxw_describe_in_text(cases[i][0], "t.cl", fault, error->message);
    assert_contains(message, expected);
  }
}

/* As when a file is read while it is being typed. */
static void test_damaged_text(void)
{
  for (gsize i = 0; i < strlen(rich_node); i++) {
    g_autofree char *cut = g_strndup(rich_node, i);
    g_autofree char *gapped = g_strconcat(cut, rich_node + i + 1, NULL);
    const char *const texts[] = {cut, gapped};
    for (guint n = 0; n < G_N_ELEMENTS(texts); n++) {
      g_autoptr(GError) error = NULL;
      PxwSpan fault;
      g_autoptr(PxwNodeType) type = pxw_node_file_parse(texts[n], "t.cl", &fault, &error);
      g_assert_true(type ? !error : error && fault.end <= strlen(texts[n]));
    }
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/node-file/header", test_header);
  g_test_add_func("/node-file/ports", test_ports);
  g_test_add_func("/node-file/without-header", test_without_header);
  g_test_add_func("/node-file/signature-gives-order", test_signature_gives_order);
  g_test_add_func("/node-file/kinds", test_kinds);
  g_test_add_func("/node-file/errors", test_errors);
  g_test_add_func("/node-file/damaged-text", test_damaged_text);
  return g_test_run();
}
