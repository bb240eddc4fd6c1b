#include "compiler/functions.h"

#define OP(name) PXW_FORMULA_##name

static const struct {
  const char *name;
  PxwFormulaOp op;
} direct[] = {
    {"abs", OP(ABS)},     {"floor", OP(FLOOR)},   {"ceil", OP(CEIL)},       {"round", OP(ROUND)},
    {"trunc", OP(TRUNC)}, {"sqrt", OP(SQRT)},     {"exp", OP(EXP)},         {"log", OP(LOG)},
    {"log2", OP(LOG2)},   {"log10", OP(LOG10)},   {"sin", OP(SIN)},         {"cos", OP(COS)},
    {"tan", OP(TAN)},     {"asin", OP(ASIN)},     {"acos", OP(ACOS)},       {"atan", OP(ATAN)},
    {"tanh", OP(TANH)},   {"+", OP(ADD)},         {"-", OP(SUBTRACT)},      {"*", OP(MULTIPLY)},
    {"/", OP(DIVIDE)},    {"%", OP(FMOD)},        {"fmod", OP(FMOD)},       {"pow", OP(POW)},
    {"atan2", OP(ATAN2)}, {"min", OP(MIN)},       {"max", OP(MAX)},         {"<", OP(LESS)},
    {"==", OP(EQUAL)},    {"<=", OP(LESS_EQUAL)}, {"step", OP(LESS_EQUAL)},
};

static PxwTerm is_false(PxwTerms *t, PxwTerm a)
{
  return pxw_term_with(t, OP(EQUAL), a, 0);
}

static PxwTerm is_true(PxwTerms *t, PxwTerm a)
{
  return is_false(t, is_false(t, a));
}

static PxwTerm lerp(PxwTerms *t, PxwTerm from, PxwTerm to, PxwTerm share)
{
  PxwTerm distance = pxw_term_binary(t, OP(SUBTRACT), to, from);
  return pxw_term_binary(t, OP(ADD), from, pxw_term_binary(t, OP(MULTIPLY), distance, share));
}

/* How far `at` is from `from` to `to`, held to 0..1. */
static PxwTerm progress(PxwTerms *t, PxwTerm from, PxwTerm to, PxwTerm at)
{
  PxwTerm done = pxw_term_binary(t, OP(SUBTRACT), at, from);
  PxwTerm all = pxw_term_binary(t, OP(SUBTRACT), to, from);
  return pxw_term_clamp(t, pxw_term_binary(t, OP(DIVIDE), done, all), 0, 1);
}

static PxwTerm keys(PxwTerms *t, const PxwTerm *v, guint count)
{
  PxwTerm time = pxw_term_clock(t, OP(TIME));
  PxwTerm result = v[count - 1];
  for (guint end = count - 2; end >= 2; end -= 2) {
    PxwTerm between = lerp(t, v[end - 1], v[end + 1], progress(t, v[end - 2], v[end], time));
    result = pxw_term_select(t, pxw_term_binary(t, OP(LESS), time, v[end]), between, result);
  }
  return result;
}

static PxwTerm hypotenuse(PxwTerms *t, const PxwTerm *v, guint count)
{
  PxwTerm sum = PXW_TERM_ZERO;
  for (guint i = 0; i < count; i++)
    sum = pxw_term_binary(t, OP(ADD), sum, pxw_term_binary(t, OP(MULTIPLY), v[i], v[i]));
  return pxw_term_unary(t, OP(SQRT), sum);
}

static PxwTerm smoothstep(PxwTerms *t, const PxwTerm *v)
{
  PxwTerm s = progress(t, v[0], v[1], v[2]);
  PxwTerm ease = pxw_term_with(t, OP(ADD), pxw_term_with(t, OP(MULTIPLY), s, -2), 3);
  return pxw_term_binary(t, OP(MULTIPLY), pxw_term_binary(t, OP(MULTIPLY), s, s), ease);
}

/* The remainder that takes the divisor's sign. */
static PxwTerm modulo(PxwTerms *t, PxwTerm a, PxwTerm b)
{
  PxwTerm whole = pxw_term_unary(t, OP(FLOOR), pxw_term_binary(t, OP(DIVIDE), a, b));
  return pxw_term_binary(t, OP(SUBTRACT), a, pxw_term_binary(t, OP(MULTIPLY), whole, b));
}

static PxwTerm derived_of_one(PxwTerms *t, const char *name, PxwTerm a)
{
  if (g_str_equal(name, "!"))
    return is_false(t, a);
  if (g_str_equal(name, "radians"))
    return pxw_term_with(t, OP(MULTIPLY), a, G_PI / 180);
  if (g_str_equal(name, "degrees"))
    return pxw_term_with(t, OP(MULTIPLY), a, 180 / G_PI);
  if (g_str_equal(name, "fract"))
    return modulo(t, a, pxw_term_constant(t, 1));
  g_assert_cmpstr(name, ==, "sign");
  return pxw_term_binary(t, OP(SUBTRACT), pxw_term_binary(t, OP(LESS), PXW_TERM_ZERO, a),
                         pxw_term_with(t, OP(LESS), a, 0));
}

static PxwTerm derived_of_two(PxwTerms *t, const char *name, PxwTerm a, PxwTerm b)
{
  if (g_str_equal(name, ">"))
    return pxw_term_binary(t, OP(LESS), b, a);
  if (g_str_equal(name, ">="))
    return pxw_term_binary(t, OP(LESS_EQUAL), b, a);
  if (g_str_equal(name, "!="))
    return is_false(t, pxw_term_binary(t, OP(EQUAL), a, b));
  if (g_str_equal(name, "&&"))
    return pxw_term_binary(t, OP(MIN), is_true(t, a), is_true(t, b));
  if (g_str_equal(name, "||"))
    return pxw_term_binary(t, OP(MAX), is_true(t, a), is_true(t, b));
  g_assert_cmpstr(name, ==, "mod");
  return modulo(t, a, b);
}

static PxwTerm derived_of_three(PxwTerms *t, const char *name, const PxwTerm *v)
{
  if (g_str_equal(name, "?:"))
    return pxw_term_select(t, v[0], v[1], v[2]);
  if (g_str_equal(name, "clamp"))
    return pxw_term_binary(t, OP(MIN), pxw_term_binary(t, OP(MAX), v[0], v[1]), v[2]);
  if (g_str_equal(name, "smoothstep"))
    return smoothstep(t, v);
  g_assert(g_str_equal(name, "mix") || g_str_equal(name, "lerp"));
  return lerp(t, v[0], v[1], v[2]);
}

PxwTerm pxw_apply_function(PxwTerms *terms, const char *name, const PxwTerm *operands, guint count)
{
  if (count == 1 && g_str_equal(name, "-"))
    return pxw_term_unary(terms, OP(NEGATE), operands[0]);
  if (count == 1 && g_str_equal(name, "+"))
    return operands[0];
  for (guint i = 0; i < G_N_ELEMENTS(direct); i++) {
    if (!g_str_equal(name, direct[i].name))
      continue;
    if (count == 1)
      return pxw_term_unary(terms, direct[i].op, operands[0]);
    PxwTerm result = operands[0];
    for (guint k = 1; k < count; k++)
      result = pxw_term_binary(terms, direct[i].op, result, operands[k]);
    return result;
  }
  if (g_str_equal(name, "keys"))
    return keys(terms, operands, count);
  if (g_str_equal(name, "hypot"))
    return hypotenuse(terms, operands, count);
  if (count == 1)
    return derived_of_one(terms, name, operands[0]);
  if (count == 2)
    return derived_of_two(terms, name, operands[0], operands[1]);
  return derived_of_three(terms, name, operands);
}
