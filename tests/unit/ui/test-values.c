/* What the inspector does to values and code, without a window. */
#include <math.h>

#include "catalog/catalog.h"
#include "catalog/own-code.h"
#include "graph/error.h"
#include "model/code-commands.h"
#include "model/curve.h"
#include "model/keyframes.h"
#include "model/outline.h"
#include "model/present-value.h"
#include "model/value-commands.h"
#include "workspace-tools.h"

#define HEAD "pixweld 1\nsrc = input()\n"

static GArray *read_numbers(const char *text)
{
  g_autoptr(PxwExpr) value = pxw_expr_parse_all(text, NULL);
  return value->kind == PXW_EXPR_LIST ? pxw_number_list_read(value) : pxw_keyframes_read(value);
}

static void assert_text(char *text, const char *expected)
{
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void test_curve(void)
{
  g_autoptr(GArray) points = read_numbers("[0.2, 0.1, 0.5, 0.7, 1, 0.9]");
  g_assert_cmpfloat(pxw_curve_follow(points, 0), ==, 0.1);
  g_assert_cmpfloat(pxw_curve_follow(points, 1), ==, 0.9);
  /* Hermite's cubic at its middle, with the slopes 2 and 2.4 / (1.3 / 2 + 1.1 / 0.4). */
  g_assert_cmpfloat_with_epsilon(pxw_curve_follow(points, 0.35), 0.4 + 0.3 * (2 - 2.4 / 3.4) / 8,
                                 1e-9);

  pxw_curve_move(points, 1, 0, 7);
  g_assert_cmpuint(pxw_curve_add(points, 0.2, 0), ==, 0);
  g_assert_cmpuint(pxw_curve_add(points, -1, 0.12345), ==, 0);
  assert_text(pxw_number_list_format(points), "[0, 0.123, 0.2, 0.1, 0.201, 1, 1, 0.9]");

  g_autoptr(GArray) line = read_numbers("[0, 1, 1, 0]");
  g_assert_cmpuint(pxw_curve_subdivide(line), ==, 1);
  assert_text(pxw_number_list_format(line), "[0, 1, 0.5, 0.5, 1, 0]");
}

static void test_keyframes(void)
{
  g_assert_null(read_numbers("keys(2, 0, 1, 1)"));
  g_assert_null(read_numbers("keys(0, level)"));
  g_assert_null(read_numbers("keys(0)"));
  g_autoptr(GArray) keys = read_numbers("keys(1, 5)");
  assert_text(pxw_keyframes_format_without(keys, 0), "5");
  pxw_keyframes_set(keys, 1 / 30.0, 2);
  pxw_keyframes_set(keys, 1 / 30.0, 3);
  assert_text(pxw_keyframes_format(keys), "keys(0.033, 3, 1, 5)");
  assert_text(pxw_keyframes_format_without(keys, 1), "keys(0.033, 3)");
}

static void test_present_value(void)
{
  static const struct {
    const char *text;
    double expected; /* NAN if it cannot be known */
  } cases[] = {
      {"twice + frame", 66}, {"keys(1, 0, 5, 8)", 2}, {"time > 1 ? -pi : 0", -G_PI},
      {"src.width", NAN},    {"endless", NAN},        {"sine(1)", NAN},
      {"sin(1, 2)", NAN},    {"\"a\" + 1", NAN},      {"src", NAN},
  };
  g_autoptr(PxwDocument) document = pxw_document_parse(
      HEAD "param level = 3\nlet twice = level + level\nlet endless = endless + 1\n", NULL);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PxwExpr) value = pxw_expr_parse_all(cases[i].text, NULL);
    double number = NAN;
    g_assert_cmpint(pxw_present_value(document, value, 2, 60, &number), ==,
                    !isnan(cases[i].expected));
    g_assert_true(isnan(number) || number == cases[i].expected);
  }
}

static void test_fault(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text(HEAD "param level = 1\na = gain(src, levle)\nb = odd()\n", NULL);
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  g_assert_null(pxw_value_find_fault(graph, "a", "amount", "level * 2 # twice"));
  static const char *const faulty[][2] = {
      {"levle", "'level'"}, {"levle + 1", "'level'"}, {"(1", ")"}, {"src", "image"}};
  for (guint i = 0; i < G_N_ELEMENTS(faulty); i++) {
    g_autofree char *fault = pxw_value_find_fault(graph, "a", "amount", faulty[i][0]);
    g_assert_nonnull(strstr(fault, faulty[i][1]));
  }
}

static void test_expose(void)
{
  const char *text = "# Top\r\npixweld 1\r\n# The source\r\nsrc = input()\r\n"
                     "a = gain(src, 2)\r\nb = gain(a)\r\n";
  g_autoptr(PxwWorkspace) workspace = open_text(text, NULL);
  PxwParam amount = g_array_index(pxw_catalog_find("gain")->params, PxwParam, 0);
  amount.low = 0;
  amount.high = 9;
  amount.english_help = (char *)"How \"much\"";
  pxw_command_expose(workspace, "a", &amount);
  pxw_command_expose(workspace, "b", &amount);
  g_assert_cmpstr(text_of(workspace), ==,
                  "# Top\r\npixweld 1\r\n"
                  "param amount = 2 range(0, 9) \"How \\\"much\\\"\"\r\n"
                  "param b_amount = 1 range(0, 9) \"How \\\"much\\\"\"\r\n"
                  "# The source\r\nsrc = input()\r\n"
                  "a = gain(src, amount)\r\nb = gain(a, amount=b_amount)\r\n");
  const PxwNodeType *type;
  g_assert_cmpstr(pxw_value_find_use(pxw_workspace_get_graph(workspace), "b_amount", &type)->name,
                  ==, "amount");
  pxw_workspace_undo(workspace);
  pxw_workspace_undo(workspace);
  g_assert_cmpstr(text_of(workspace), ==, text);
}

static void test_expose_keeps_line_breaks(void)
{
  g_autoptr(PxwWorkspace) workspace =
      open_text("pixweld 1\rsrc = input()\ra = gain(src, 2)\r", NULL);
  pxw_command_expose(workspace, "a", &g_array_index(pxw_catalog_find("gain")->params, PxwParam, 0));
  g_assert_nonnull(strstr(text_of(workspace), "a = gain(src, amount)"));
  g_assert_null(strchr(text_of(workspace), '\n'));
}

static void test_kernel_and_repeat(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(
      HEAD "a = convolve(src, [1, 2, 3], 3)\nb = repeat(a, node=\"gain\", times=2, amount=2)\n",
      NULL);
  g_autoptr(GArray) row = read_numbers("[1, 2, 3]");
  int columns = 3;
  g_autoptr(GArray) grown = pxw_number_list_add_rings(row, &columns, 1);
  pxw_command_set_kernel(workspace, "a", grown, columns);
  pxw_command_set_repeated(workspace, "b", "invert");
  g_assert_cmpstr(text_of(workspace), ==,
                  HEAD "a = convolve(src, [0, 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0], 5)\n"
                       "b = repeat(a, node=\"invert\", times=2)\n");
  g_autoptr(GArray) shrunk = pxw_number_list_add_rings(grown, &columns, -1);
  assert_text(pxw_number_list_format(shrunk), "[1, 2, 3]");
}

static void test_edit_as_code(void)
{
  const char *text = HEAD "a = brightness_contrast(src, 0.1, 2) bypass @ 1, 2\nb = unsharp(a)\n"
                          "c = delay(b)\nd = repeat(c, node=\"gain\")\nout = output(d)\n";
  g_autoptr(PxwWorkspace) workspace = open_text(text, NULL);
  static const char *const unfit[] = {"src", "b", "c", "d", "out", "absent"};
  for (guint i = 0; i < G_N_ELEMENTS(unfit); i++)
    g_assert_false(pxw_code_can_replace(pxw_workspace_get_graph(workspace), unfit[i]));

  pxw_command_edit_as_code(workspace, "a");
  assert_sound(pxw_workspace_get_graph(workspace));
  g_assert_nonnull(
      strstr(text_of(workspace), "a = code(src, brightness=0.1, contrast=2, source=\"\"\""));
  g_assert_nonnull(strstr(text_of(workspace), "\"\"\") bypass @ 1, 2\n"));
  g_assert_true(pxw_workspace_is_trusted(workspace));
  g_assert_false(pxw_code_can_replace(pxw_workspace_get_graph(workspace), "a"));
  pxw_workspace_undo(workspace);
  g_assert_cmpstr(text_of(workspace), ==, text);
}

static void test_every_offer_of_code_holds(void)
{
  g_autoptr(GPtrArray) types = pxw_catalog_list();
  guint offered = 0;
  for (guint i = 0; i < types->len; i++) {
    const PxwNodeType *type = types->pdata[i];
    if (type->internal)
      continue;
    g_autoptr(GString) text = g_string_new(HEAD "a = ");
    g_string_append_printf(text, "%s(", type->name);
    for (guint k = 0; k < type->inputs->len; k++)
      g_string_append(text, "src, ");
    g_string_append_printf(text, "%s)\n", type->example ? type->example : "");
    g_autoptr(PxwWorkspace) workspace = open_text(text->str, NULL);
    if (!pxw_code_can_replace(pxw_workspace_get_graph(workspace), "a"))
      continue;
    offered++;
    guint faults =
        pxw_graph_get_problems(pxw_workspace_get_graph(workspace))->len; /* no LUT file */
    pxw_command_edit_as_code(workspace, "a");
    g_assert_cmpuint(pxw_graph_get_problems(pxw_workspace_get_graph(workspace))->len, ==, faults);
    const PxwNodeType *own = pxw_outline_get_type(pxw_workspace_get_graph(workspace), "a");
    g_assert_cmpstr(own->name, ==, type->name);
    g_assert_cmpuint(own->code->tokens->len, ==, type->code->tokens->len);
    g_assert_false(own->builtin || own->affine || own->keeps || own->keeps_first || own->makes ||
                   own->skips || own->opaque_if);
  }
  g_assert_cmpuint(offered, >, 40);
}

static void test_code_faults(void)
{
  g_autoptr(PxwWorkspace) workspace = open_text(
      HEAD "a = code(src, source=\"// \\\"é\\\"\\nPixel f(Pixel p)\\n{ return q; }\")\n", NULL);
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  const char *code = pxw_code_get_text(graph, "a");
  guint offset, q = (guint)(strchr(code, 'q') - code);
  g_assert_null(pxw_code_find_fault(workspace, "a", NULL, &offset));

  g_autofree char *message =
      pxw_own_code_describe(pxw_outline_get_type(graph, "a"), (PxwSpan){q, q + 1}, "no 'q'");
  g_autoptr(GError) error = g_error_new_literal(PXW_ERROR, PXW_ERROR_GRAPH, message);
  assert_text(pxw_code_find_fault(workspace, "a", error, &offset), "no 'q'");
  g_assert_cmpuint(offset, ==, q);
  error->message[0] = 'x'; /* the same place in another file */
  g_assert_null(pxw_code_find_fault(workspace, "a", error, &offset));

  const char *broken = "// é\nPixel f(Image p)\n{\n  return near(p, 1, 0);\n}\n";
  pxw_command_set_code(workspace, "a", broken);
  g_autofree char *fault = pxw_code_find_fault(workspace, "a", NULL, &offset);
  g_assert_nonnull(strstr(fault, "@reach"));
  g_assert_true(g_str_has_prefix(broken + offset, "near"));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/values/curve", test_curve);
  g_test_add_func("/values/keyframes", test_keyframes);
  g_test_add_func("/values/present-value", test_present_value);
  g_test_add_func("/values/fault", test_fault);
  g_test_add_func("/values/expose", test_expose);
  g_test_add_func("/values/expose-keeps-line-breaks", test_expose_keeps_line_breaks);
  g_test_add_func("/values/kernel-and-repeat", test_kernel_and_repeat);
  g_test_add_func("/values/edit-as-code", test_edit_as_code);
  g_test_add_func("/values/every-offer-of-code-holds", test_every_offer_of_code_holds);
  g_test_add_func("/values/code-faults", test_code_faults);
  return g_test_run();
}
