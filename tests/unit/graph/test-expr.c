/* Values: their syntax trees, their text, and the names near a wrong one. */
#include "graph/error.h"
#include "graph/expr.h"
#include "graph/function.h"
#include "graph/literal.h"
#include "graph/suggest.h"

#include <float.h>
#include <string.h>

/* Prefix notation, which shows the tree's shape. */
static void print_tree(GString *out, const PxwExpr *expr)
{
  if (expr->kind == PXW_EXPR_NUMBER) {
    g_string_append_printf(out, "%g", expr->number);
  } else if (expr->kind == PXW_EXPR_BOOLEAN) {
    g_string_append(out, expr->number ? "yes" : "no");
  } else if (expr->kind == PXW_EXPR_STRING) {
    g_string_append_printf(out, "<%s>", expr->text);
  } else if (expr->kind == PXW_EXPR_NAME) {
    g_string_append(out, expr->text);
    if (expr->member)
      g_string_append_printf(out, ":%s", expr->member);
  } else {
    g_string_append_printf(out, "(%s", expr->kind == PXW_EXPR_LIST ? "list" : expr->text);
    for (guint i = 0; i < expr->n_operands; i++) {
      g_string_append_c(out, ' ');
      print_tree(out, expr->operands[i]);
    }
    g_string_append_c(out, ')');
  }
}

static void test_trees(void)
{
  static const char *const cases[][2] = {
      {"1 + 2*3 - 4", "(- (+ 1 (* 2 3)) 4)"},
      {"(1 + 2) % a.width", "(% (+ 1 2) a:width)"},
      {"-2 - -.5e1 * -x", "(- -2 (* -5 (- x)))"},
      {"a < 1 == b || !c && true", "(|| (== (< a 1) b) (&& (! c) yes))"},
      {"a ? 1 : b ? 2 : 3", "(?: a 1 (?: b 2 3))"},
      {"max(1, # why\n 2,)", "(max 1 2)"},
      {"[[], +1, false]", "(list (list) 1 no)"},
      {"\"a\\t\\x41\\101\\u00e9\\\"#\"", "<a\tAAé\"#>"},
      {"\"\"\"a\\n\n\"b\"\"\"\"", "<a\\n\n\"b\">"},
      {"\"\"", "<>"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PxwExpr) expr = pxw_expr_parse_all(cases[i][0], &error);
    g_autoptr(GString) tree = g_string_new(NULL);

    g_assert_no_error(error);
    print_tree(tree, expr);
    g_assert_cmpstr(tree->str, ==, cases[i][1]);
  }
}

static void test_longest_prefix(void)
{
  guint offset = 2;
  g_autoptr(PxwExpr) expr = pxw_expr_parse("x 1 + 2 'rest", &offset, NULL);

  g_assert_true(pxw_expr_is_operator(expr));
  g_assert_cmpuint(offset, ==, 7);
  offset = 0;
  g_assert_null(pxw_expr_parse("1 + )", &offset, NULL));
  g_assert_cmpuint(offset, ==, 4);
}

static void test_depth_is_bounded(void)
{
  static const char *const units[] = {"(", "[", "-", "!", "1+", "f(", "1?1:"};

  for (guint i = 0; i < G_N_ELEMENTS(units); i++) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    for (guint n = 0; n < 100000; n++)
      g_string_append(text, units[i]);
    g_assert_null(pxw_expr_parse_all(text->str, &error));
    g_assert_nonnull(strstr(error->message, "levels deep"));
  }
}

static void test_format_number(void)
{
  static const struct {
    double number;
    const char *text;
  } cases[] = {
      {100, "100"},         {-0.0, "0"},
      {0.1, "0.1"},         {-1250.5, "-1250.5"},
      {0.00001, "0.00001"}, {0.1 + 0.2, "0.30000000000000004"},
      {1e21, "1e+21"},      {DBL_MAX, "1.7976931348623157e+308"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = pxw_format_number(cases[i].number);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

static void test_quote_any_bytes(void)
{
  g_autoptr(GString) bytes = g_string_new("\"\"é\1a");

  for (int byte = 1; byte <= G_MAXUINT8; byte++)
    g_string_append_c(bytes, (char)byte);
  g_autofree char *quoted = pxw_quote_string(bytes->str);
  g_autoptr(PxwExpr) expr = pxw_expr_parse_all(quoted, NULL);
  g_assert_true(g_utf8_validate(quoted, -1, NULL));
  g_assert_cmpstr(expr->text, ==, bytes->str);
}

static void test_suggest(void)
{
  static const char *const names[] = {"gain", "gamma", "gaussian_blur", "x", NULL};
  static const char *const cases[][2] = {
      {"gian", " Did you mean 'gain'?"},
      {"blur", " Did you mean 'gaussian_blur'?"},
      {"GAMMA", " Did you mean 'gamma'? Letter case matters."},
      {"sobel", ""},
      {"y", ""},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *hint = pxw_suggest(cases[i][0], names);
    g_assert_cmpstr(hint, ==, cases[i][1]);
  }
}

static void test_functions(void)
{
  g_autoptr(GError) error = NULL;

  g_assert_true(pxw_function_check("max", 5, NULL));
  g_assert_true(pxw_function_check("keys", 4, NULL));
  g_assert_false(pxw_function_check("keys", 3, NULL));
  g_assert_false(pxw_function_check("max", 1, NULL));
  g_assert_false(pxw_function_check("sin", 2, NULL));
  g_assert_false(pxw_function_check("sqr", 1, &error));
  g_assert_error(error, PXW_ERROR, PXW_ERROR_GRAPH);
  g_assert_nonnull(strstr(error->message, "'sqrt'"));
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/expr/trees", test_trees);
  g_test_add_func("/expr/longest-prefix", test_longest_prefix);
  g_test_add_func("/expr/depth-is-bounded", test_depth_is_bounded);
  g_test_add_func("/expr/format-number", test_format_number);
  g_test_add_func("/expr/quote-any-bytes", test_quote_any_bytes);
  g_test_add_func("/expr/suggest", test_suggest);
  g_test_add_func("/expr/functions", test_functions);
  return g_test_run();
}
