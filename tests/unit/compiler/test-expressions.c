/* Every function and operator, against the C library: folded at once, and worked out per frame. */
#include "support.h"

#include <math.h>

#define SAME(expression)                                                                           \
  {                                                                                                \
#expression, (expression)                                                                      \
  }

static const double operands[][3] = {{0.25, 3, 7.5}, {-2.5, 2, 0.75}, {5.5, -1.5, 2},
                                     {0, 0.5, -1},   {2, 2, 2},       {-0.75, 0, 1}};

/* What the device is given for `expression`, as the one parameter of a node without a range. */
static double evaluate(const char *lets, const char *expression, double time, double frame)
{
  g_autofree char *text =
      g_strdup_printf("%s\nn = threshold(src, level=%s)\nout = output(n)", lets, expression);
  g_autoptr(PxwCompiled) compiled = compile(text, (Setting){0});
  const PxwPlan *plan = pxw_compiled_get_plan(compiled);
  g_autofree double *values = g_new(double, plan->n_formulas);
  pxw_formulas_evaluate(plan->formulas, plan->n_formulas, time, frame, 0, NULL, values);
  g_assert_cmpint(plan->n_buffers, ==, 1);
  g_assert_cmpint(plan->buffers[0].n_values, ==, 1);
  return values[plan->buffers[0].values[0]];
}

/* `suffix` follows each operand, and at time 1 leaves it as it is. */
static void check(const char *expression, const double *abc, const char *suffix, double wanted)
{
  if (!isfinite(wanted))
    return;
  g_autofree char *lets = g_strdup_printf("let a = %g%s\nlet b = %g%s\nlet c = %g%s", abc[0],
                                          suffix, abc[1], suffix, abc[2], suffix);
  double got = evaluate(lets, expression, 1, 0);
  if (!(fabs(got - wanted) <= 1e-12 * fmax(1, fabs(wanted))))
    g_test_fail_printf("%s is %.17g and not %.17g after <%s>", expression, got, wanted, lets);
}

static void test_functions(gconstpointer suffix)
{
  for (gsize i = 0; i < G_N_ELEMENTS(operands); i++) {
    double a = operands[i][0], b = operands[i][1], c = operands[i][2];
    const struct {
      const char *expression;
      double wanted;
    } cases[] = {
        SAME(a + b),
        SAME(a - b),
        SAME(a * b),
        SAME(a / b),
        SAME(-a),
        SAME(!a),
        SAME(a < b),
        SAME(a <= b),
        SAME(a > b),
        SAME(a >= b),
        SAME(a == b),
        SAME(a != b),
        SAME(a && b),
        SAME(a || b),
        SAME(a ? b : c),
        SAME(a - b * c / 4 - 1),
        SAME(a < b   ? c
             : b < c ? a
                     : b),
        SAME(floor(a)),
        SAME(ceil(a)),
        SAME(round(a)),
        SAME(trunc(a)),
        SAME(sqrt(a)),
        SAME(exp(a)),
        SAME(log(a)),
        SAME(log2(a)),
        SAME(log10(a)),
        SAME(sin(a)),
        SAME(cos(a)),
        SAME(tan(a)),
        SAME(asin(a)),
        SAME(acos(a)),
        SAME(atan(a)),
        SAME(tanh(a)),
        SAME(pow(a, b)),
        SAME(atan2(a, b)),
        SAME(fmod(a, b)),
        SAME(hypot(a, b)),
        {"a % b", fmod(a, b)},
        {"abs(a)", fabs(a)},
        {"radians(a)", a * G_PI / 180},
        {"degrees(a * pi)", a * 180},
        {"sign(a)", a == 0 ? 0 : copysign(1, a)},
        {"fract(a)", a - floor(a)},
        {"mod(a, b)", fmod(fmod(a, b) + b, b)},
        {"step(a, b)", b < a ? 0 : 1},
        {"min(a, b, c)", fmin(a, fmin(b, c))},
        {"max(a, b, c)", fmax(a, fmax(b, c))},
        {"hypot(a, b, c)", hypot(a, hypot(b, c))},
        {"clamp(a, b, c)", fmin(fmax(a, b), c)},
        {"mix(a, b, c)", a * (1 - c) + b * c},
        {"lerp(a, b, c)", a * (1 - c) + b * c},
        {"smoothstep(-1, 2, a)", a < -1  ? 0
                                 : a > 2 ? 1
                                         : pow(a + 1, 2) / 3 - 2 * pow(a + 1, 3) / 27},
    };
    for (gsize k = 0; k < G_N_ELEMENTS(cases); k++)
      check(cases[k].expression, operands[i], suffix, cases[k].wanted);
  }
}

static void test_keys(void)
{
  static const double times_and_values[][2] = {{0, 10}, {1, 10},  {1.5, 15}, {2, 20},
                                               {3, 5},  {4, -10}, {9, -10}};
  for (gsize i = 0; i < G_N_ELEMENTS(times_and_values); i++)
    g_assert_cmpfloat(evaluate("", "keys(1, 10, 2, 20, 4, -10)", times_and_values[i][0], 0), ==,
                      times_and_values[i][1]);
  g_assert_cmpfloat(evaluate("", "keys(1, 7)", 3, 0), ==, 7);
  g_assert_cmpfloat(evaluate("", "keys(0, 0, 1, 1, 1, 5, 2, 5)", 1, 0), ==, 5);
}

static void test_names(void)
{
  g_assert_cmpfloat(evaluate("", "frame * 10 + time", 2, 3), ==, 32);
  g_assert_cmpfloat(evaluate("", "src.width / src.height", 0, 0), ==, 3840.0 / 2160);
  g_assert_cmpfloat(evaluate("param time = 5", "time", 2, 0), ==, 5);
  g_assert_cmpfloat(evaluate("param m = \"a\"", "(m == \"a\") + 2 * (m != \"a\")", 0, 0), ==, 1);
}

static void test_computed_values_are_conformed(void)
{
  const char *group = "## G\n## @param n integer range(1, 5)\n"
                      "group g(image, n=1) {\n  return image, number=n\n}\nh = g(src, n=time)";
  g_assert_cmpfloat(evaluate(group, "h.number", 2.6, 0), ==, 3);
  g_assert_cmpfloat(evaluate(group, "h.number", -4, 0), ==, 1);
  g_assert_cmpfloat(evaluate(group, "h.number", 99, 0), ==, 5);
  g_assert_cmpfloat(evaluate(group, "h.number", NAN, 0), ==, 1);
}

/* Deeper than a stack of 8 MB could hold, were it written by recursion. */
static void test_long_arithmetic_on_a_measurement(void)
{
  g_autoptr(GString) text = g_string_new("m = statistics(src)\nn = gain(src, amount=max(m.mean");
  for (int i = 0; i < 100000; i++)
    g_string_append(text, ",m.min");
  g_string_append(text, "))\nout = output(n)");
  g_autoptr(PxwCompiled) compiled = compile(text->str, (Setting){0});
  assert_contains(pxw_compiled_get_plan(compiled)->programs[1], " measured100000 = fmax(");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/expressions/constant", "", test_functions);
  g_test_add_data_func("/expressions/timed", " * time", test_functions);
  /* The compiler also reasons about ranges, and drops what they decide. */
  g_test_add_data_func("/expressions/bounded", " * clamp(time, 0.5, 1.25)", test_functions);
  g_test_add_func("/expressions/keys", test_keys);
  g_test_add_func("/expressions/names", test_names);
  g_test_add_func("/expressions/conformed", test_computed_values_are_conformed);
  g_test_add_func("/expressions/long-measured", test_long_arithmetic_on_a_measurement);
  return g_test_run();
}
