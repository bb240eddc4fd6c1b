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

/* A term whose operands are being written. */
typedef struct {
  PxwTerm term;
  const char *name;
  const char *operands[3];
  int n_written;
} Pending;

static PxwFormula get_formula(const PxwWriter *writer, PxwTerm term)
{
  return g_array_index(pxw_terms_get_formulas(writer->flow->terms), PxwFormula, term);
}

static int count_operands(const PxwWriter *writer, PxwTerm term)
{
  PxwFormulaOp op = get_formula(writer, term).op;
  if (pxw_term_facts(writer->flow->terms, term).source)
    return 0;
  return op < PXW_FORMULA_ADD ? 1 : op < PXW_FORMULA_SELECT ? 2 : 3;
}

/* Returns the term's variable, and puts the term on the `path` unless that is declared. */
static const char *ask_for(PxwWriter *writer, PxwTerm term, GArray *path)
{
  const char *wish = pxw_writer_printf(writer, "measured%u", g_hash_table_size(writer->names));
  Pending pending = {term, pxw_writer_unique(writer, writer->flow->terms,
                                             pxw_writer_printf(writer, "%d", term), wish)};
  if (!g_hash_table_contains(writer->function->declared, pending.name))
    g_array_append_val(path, pending);
  return pending.name;
}

/* What the host can work out, it does: so a changed number changes no program. */
static const char *next_operand(PxwWriter *writer, Pending user, GArray *path)
{
  PxwFormula formula = get_formula(writer, user.term);
  PxwTerm term = (PxwTerm[]){formula.a, formula.b, formula.c}[user.n_written];
  if (pxw_term_facts(writer->flow->terms, term).measured)
    return ask_for(writer, term, path);
  guint offset = pxw_writer_offset(
      writer, pxw_writer_printf(writer, "%s %d", user.name, user.n_written), &term, 1);
  return pxw_writer_printf(writer, "%s[%u]", pxw_writer_numbers(writer), offset);
}

static const char *calculate(PxwWriter *writer, const Pending *ready)
{
  PxwTermFacts facts = pxw_term_facts(writer->flow->terms, ready->term);
  if (facts.source)
    return pxw_writer_printf(writer, "load_floats(%s, 0, 0).%c",
                             pxw_access_stored(writer, pxw_step_resolve(facts.source)).arguments,
                             "rgba"[facts.channel]);
  PxwFormulaOp op = get_formula(writer, ready->term).op;
  const char *a = ready->operands[0], *b = ready->operands[1], *c = ready->operands[2];
  if (!b)
    return pxw_writer_printf(writer, "%s(%s)", functions[op], a);
  if (c)
    return pxw_writer_printf(writer, "%s != 0.0f ? %s : %s", a, b, c);
  if (operators[op])
    return pxw_writer_printf(writer, "%s %s %s", a, operators[op], b);
  return pxw_writer_printf(writer, "%s(%s, %s)", functions[op], a, b);
}

/* Depth first, but not by recursion: a row of `let`s can be longer than any stack. */
const char *pxw_write_measured(PxwWriter *writer, PxwTerm term)
{
  g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Pending));
  const char *result = ask_for(writer, term, path);
  writer->setup_every_frame = TRUE;
  while (path->len > 0) {
    guint last = path->len - 1;
    Pending pending = g_array_index(path, Pending, last);
    if (pending.n_written < count_operands(writer, pending.term)) {
      const char *operand = next_operand(writer, pending, path);
      pending.operands[pending.n_written++] = operand;
      g_array_index(path, Pending, last) = pending;
    } else {
      pxw_writer_local(writer, "float", pending.name, calculate(writer, &pending));
      g_array_set_size(path, last);
    }
  }
  return result;
}
