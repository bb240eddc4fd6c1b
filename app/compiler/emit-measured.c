#include "compiler/emit-measured.h"

#include "compiler/emit-formats.h"

#define OP(name) [PXW_FORMULA_##name]

static const char *const functions[PXW_FORMULA_SELECT + 1] = {
    OP(COPY) = "",     OP(NEGATE) = "-",    OP(ABS) = "fabs",    OP(FLOOR) = "floor",
    OP(CEIL) = "ceil", OP(ROUND) = "round", OP(TRUNC) = "trunc", OP(SQRT) = "sqrt",
    OP(EXP) = "exp",   OP(LOG) = "log",     OP(LOG2) = "log2",   OP(LOG10) = "log10",
    OP(SIN) = "sin",   OP(COS) = "cos",     OP(TAN) = "tan",     OP(ASIN) = "asin",
    OP(ACOS) = "acos", OP(ATAN) = "atan",   OP(TANH) = "tanh",   OP(FMOD) = "fmod",
    OP(POW) = "pow",   OP(ATAN2) = "atan2", OP(MIN) = "fmin",    OP(MAX) = "fmax",
};

static const char *const operators[PXW_FORMULA_SELECT + 1] = {
    OP(ADD) = "+",  OP(SUBTRACT) = "-",    OP(MULTIPLY) = "*", OP(DIVIDE) = "/",
    OP(LESS) = "<", OP(LESS_EQUAL) = "<=", OP(EQUAL) = "==",
};

/* What the host can work out, it does: so a changed number changes no program. */
static const char *operand(PxwWriter *writer, const char *user, char letter, PxwTerm term)
{
  if (pxw_term_facts(writer->flow->terms, term).measured)
    return pxw_write_measured(writer, term);
  guint offset =
      pxw_writer_offset(writer, pxw_writer_printf(writer, "%s %c", user, letter), &term, 1);
  return pxw_writer_printf(writer, "%s[%u]", pxw_writer_numbers(writer), offset);
}

static const char *calculate(PxwWriter *writer, const char *name, PxwFormula formula)
{
  const char *a = operand(writer, name, 'a', formula.a);
  if (formula.op < PXW_FORMULA_ADD)
    return pxw_writer_printf(writer, "%s(%s)", functions[formula.op], a);
  const char *b = operand(writer, name, 'b', formula.b);
  if (formula.op == PXW_FORMULA_SELECT)
    return pxw_writer_printf(writer, "%s != 0.0f ? %s : %s", a, b,
                             operand(writer, name, 'c', formula.c));
  if (operators[formula.op])
    return pxw_writer_printf(writer, "%s %s %s", a, operators[formula.op], b);
  return pxw_writer_printf(writer, "%s(%s, %s)", functions[formula.op], a, b);
}

const char *pxw_write_measured(PxwWriter *writer, PxwTerm term)
{
  const PxwTerms *terms = writer->flow->terms;
  const char *wish = pxw_writer_printf(writer, "measured%u", g_hash_table_size(writer->names));
  const char *name = pxw_writer_unique(writer, terms, pxw_writer_printf(writer, "%d", term), wish);
  if (g_hash_table_contains(writer->function->declared, name))
    return name;

  writer->setup_every_frame = TRUE;
  PxwTermFacts facts = pxw_term_facts(terms, term);
  const char *value =
      facts.source
          ? pxw_writer_printf(writer, "load_floats(%s, 0, 0).%c",
                              pxw_access_stored(writer, pxw_step_resolve(facts.source)).arguments,
                              "rgba"[facts.channel])
          : calculate(writer, name, g_array_index(pxw_terms_get_formulas(terms), PxwFormula, term));
  return pxw_writer_local(writer, "float", name, value);
}
