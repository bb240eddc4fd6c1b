#include "graph/expr-private.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct {
  const char *spelling;
  guint precedence;
} binary_operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 4}, {"<=", 4}, {">", 4},
    {">=", 4}, {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6}, {"%", 6},
};

/* In all that follows, `depth` counts the enclosing constructs, and so bounds the recursion. */
static PxwExpr *read_conditional(PxwLexer *lexer, guint depth);

void pxw_expr_free(PxwExpr *expr)
{
  if (!expr)
    return;
  for (guint i = 0; i < expr->n_operands; i++)
    pxw_expr_free(expr->operands[i]);
  g_free(expr->operands);
  g_free(expr->text);
  g_free(expr->member);
  g_free(expr);
}

gboolean pxw_expr_is_operator(const PxwExpr *expr)
{
  return expr->kind == PXW_EXPR_CALL && expr->text[0] != '_' && !g_ascii_isalpha(expr->text[0]);
}

/* Takes the current token as the start of an expression. */
static PxwExpr *begin(PxwLexer *lexer, PxwExprKind kind)
{
  PxwExpr *expr = g_new0(PxwExpr, 1);

  expr->kind = kind;
  expr->span = lexer->token.span;
  if (kind == PXW_EXPR_NAME || kind == PXW_EXPR_CALL)
    expr->text = pxw_token_dup(lexer->text, lexer->token);
  pxw_lexer_advance(lexer);
  return expr;
}

/* Ends `expr` at the last token taken, or frees it if there has been a fault. */
static PxwExpr *finish(PxwLexer *lexer, PxwExpr *expr)
{
  if (lexer->fault) {
    pxw_expr_free(expr);
    return NULL;
  }
  expr->span.end = lexer->previous_end;
  return expr;
}

static gboolean check_depth(PxwLexer *lexer, guint depth)
{
  return depth < PXW_EXPR_MAX_DEPTH ||
         pxw_lexer_fail(lexer, lexer->token.span,
                        _("This expression is more than %d levels deep. Name its parts with "
                          "'let NAME = ...'."),
                        PXW_EXPR_MAX_DEPTH);
}

/* Takes `operand`, which is NULL after a fault. */
static gboolean add_operand(PxwLexer *lexer, PxwExpr *expr, PxwExpr *operand)
{
  guint count = expr->n_operands;

  if (!operand)
    return FALSE;
  if ((count & (count - 1)) == 0) /* the array is full at each power of two */
    expr->operands = g_renew(PxwExpr *, expr->operands, MAX(2 * count, 1));
  expr->operands[expr->n_operands++] = operand;
  expr->span.start = MIN(expr->span.start, operand->span.start);
  expr->height = MAX(expr->height, operand->height + 1);
  return check_depth(lexer, expr->height);
}

static PxwExpr *read_items(PxwLexer *lexer, PxwExpr *expr, const char *closer, guint depth)
{
  while (!lexer->fault && !pxw_lexer_accept(lexer, closer)) {
    if (!add_operand(lexer, expr, read_conditional(lexer, depth + 1)))
      break;
    if (expr->kind == PXW_EXPR_CALL && pxw_lexer_at(lexer, "="))
      pxw_lexer_fail(lexer, expr->span,
                     _("A node cannot be nested in a value, and functions take no named arguments. "
                       "Write 'NAME = %s(...)' on a line of its own and use NAME here."),
                     expr->text);
    else
      pxw_lexer_end_item(lexer, closer);
  }
  return finish(lexer, expr);
}

static PxwExpr *read_number(PxwLexer *lexer)
{
  g_autofree char *digits = pxw_token_dup(lexer->text, lexer->token);
  PxwExpr *expr = begin(lexer, PXW_EXPR_NUMBER);

  expr->number = g_ascii_strtod(digits, NULL);
  if (!isfinite(expr->number))
    pxw_lexer_fail(lexer, expr->span, _("This number is too large."));
  return finish(lexer, expr);
}

static PxwExpr *read_string(PxwLexer *lexer)
{
  PxwExpr *expr = g_new0(PxwExpr, 1);

  expr->kind = PXW_EXPR_STRING;
  expr->span = lexer->token.span;
  expr->text = pxw_string_read(lexer);
  return finish(lexer, expr);
}

static PxwExpr *read_word(PxwLexer *lexer, guint depth)
{
  gboolean is_true = pxw_lexer_at(lexer, "true");

  if (is_true || pxw_lexer_at(lexer, "false")) {
    PxwExpr *boolean = begin(lexer, PXW_EXPR_BOOLEAN);
    boolean->number = is_true;
    return boolean;
  }

  PxwExpr *expr = begin(lexer, PXW_EXPR_NAME);
  if (pxw_lexer_accept(lexer, "(")) {
    expr->kind = PXW_EXPR_CALL;
    return read_items(lexer, expr, ")", depth);
  }
  if (pxw_lexer_accept(lexer, ".")) {
    expr->member = pxw_token_dup(lexer->text, lexer->token);
    if (lexer->token.kind == PXW_TOKEN_NAME)
      pxw_lexer_advance(lexer);
    else
      pxw_lexer_fail_expected(lexer, _("the name of an output"));
  }
  return finish(lexer, expr);
}

static PxwExpr *read_parenthesized(PxwLexer *lexer, guint depth)
{
  guint start = lexer->token.span.start;

  pxw_lexer_advance(lexer);
  PxwExpr *expr = read_conditional(lexer, depth + 1);
  if (!expr)
    return NULL;
  pxw_lexer_expect(lexer, ")");
  expr->span.start = start;
  return finish(lexer, expr);
}

static PxwExpr *read_primary(PxwLexer *lexer, guint depth)
{
  if (lexer->token.kind == PXW_TOKEN_NUMBER)
    return read_number(lexer);
  if (lexer->token.kind == PXW_TOKEN_STRING)
    return read_string(lexer);
  if (lexer->token.kind == PXW_TOKEN_NAME)
    return read_word(lexer, depth);
  if (pxw_lexer_at(lexer, "["))
    return read_items(lexer, begin(lexer, PXW_EXPR_LIST), "]", depth);
  if (pxw_lexer_at(lexer, "("))
    return read_parenthesized(lexer, depth);
  pxw_lexer_fail_expected(lexer, _("a value"));
  return NULL;
}

static PxwExpr *read_unary(PxwLexer *lexer, guint depth)
{
  gboolean minus = pxw_lexer_at(lexer, "-");

  if (!check_depth(lexer, depth))
    return NULL;
  if ((minus || pxw_lexer_at(lexer, "+")) && pxw_lexer_peek(lexer).kind == PXW_TOKEN_NUMBER) {
    guint start = lexer->token.span.start;
    pxw_lexer_advance(lexer);
    PxwExpr *literal = read_number(lexer);
    if (literal) {
      literal->span.start = start;
      literal->number *= minus ? -1 : 1;
    }
    return literal;
  }
  if (!minus && !pxw_lexer_at(lexer, "!"))
    return read_primary(lexer, depth);

  PxwExpr *call = begin(lexer, PXW_EXPR_CALL);
  add_operand(lexer, call, read_unary(lexer, depth + 1));
  return finish(lexer, call);
}

/* 0 unless the current token is a binary operator. */
static guint precedence(const PxwLexer *lexer)
{
  for (guint i = 0; i < G_N_ELEMENTS(binary_operators); i++)
    if (pxw_lexer_at(lexer, binary_operators[i].spelling))
      return binary_operators[i].precedence;
  return 0;
}

static PxwExpr *read_binary(PxwLexer *lexer, guint above, guint depth)
{
  PxwExpr *left = read_unary(lexer, depth);

  while (left && precedence(lexer) > above) {
    guint level = precedence(lexer);
    PxwExpr *call = begin(lexer, PXW_EXPR_CALL);

    if (add_operand(lexer, call, left))
      add_operand(lexer, call, read_binary(lexer, level, depth + 1));
    left = finish(lexer, call);
  }
  return left;
}

static PxwExpr *read_conditional(PxwLexer *lexer, guint depth)
{
  PxwExpr *condition = read_binary(lexer, 0, depth);

  if (!condition || !pxw_lexer_at(lexer, "?"))
    return condition;

  PxwExpr *call = begin(lexer, PXW_EXPR_CALL);
  g_free(call->text);
  call->text = g_strdup("?:");
  if (add_operand(lexer, call, condition) &&
      add_operand(lexer, call, read_conditional(lexer, depth + 1)) && pxw_lexer_expect(lexer, ":"))
    add_operand(lexer, call, read_conditional(lexer, depth + 1));
  return finish(lexer, call);
}

PxwExpr *pxw_expr_read(PxwLexer *lexer)
{
  return read_conditional(lexer, 0);
}

static void take_fault(PxwLexer *lexer, GError **error)
{
  g_autofree char *fault = g_steal_pointer(&lexer->fault);

  if (fault)
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, fault);
}

PxwExpr *pxw_expr_parse(const char *text, guint *offset, GError **error)
{
  PxwLexer lexer;

  pxw_lexer_start(&lexer, text, *offset);
  PxwExpr *expr = pxw_expr_read(&lexer);
  *offset = expr ? lexer.previous_end : lexer.fault_span.start;
  take_fault(&lexer, error);
  return expr;
}

PxwExpr *pxw_expr_parse_all(const char *text, GError **error)
{
  PxwLexer lexer;

  pxw_lexer_start(&lexer, text, 0);
  PxwExpr *expr = pxw_expr_read(&lexer);
  while (lexer.token.kind == PXW_TOKEN_NEWLINE)
    pxw_lexer_advance(&lexer);
  if (expr && lexer.token.kind != PXW_TOKEN_END) {
    pxw_lexer_fail_expected(&lexer, _("the end of the value"));
    g_clear_pointer(&expr, pxw_expr_free);
  }
  take_fault(&lexer, error);
  return expr;
}
