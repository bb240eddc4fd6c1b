#include "graph/statement.h"

#include "graph/expr-private.h"
#include "graph/suggest.h"

#include <glib/gi18n-lib.h>

/* Arguments are matched by searching, so their cost grows with the square of this. */
#define MAX_ARGUMENTS 1000

static void clear_argument(gpointer data)
{
  PxwArgument *argument = data;

  g_free(argument->name);
  pxw_expr_free(argument->value);
}

void pxw_statement_invalidate(PxwStatement *statement)
{
  g_array_set_size(statement->arguments, 0);
  g_free(statement->type);
  g_free(statement->help);
  pxw_expr_free(statement->value);
  g_clear_pointer(&statement->body, g_ptr_array_unref);
  *statement = (PxwStatement){
      .kind = PXW_STATEMENT_INVALID,
      .span = statement->span,
      .name = statement->name,
      .name_span = statement->name_span,
      .arguments = statement->arguments,
  };
}

static void free_statement(gpointer data)
{
  PxwStatement *statement = data;

  pxw_statement_invalidate(statement);
  g_array_unref(statement->arguments);
  g_free(statement->name);
  g_free(statement);
}

GPtrArray *pxw_statement_array_new(void)
{
  return g_ptr_array_new_with_free_func(free_statement);
}

gboolean pxw_token_is_keyword(const char *text, PxwToken token, const char *keyword)
{
  return pxw_token_is(text, token, keyword) &&
         !pxw_token_is(text, pxw_token_scan(text, token.span.end), "=");
}

static gboolean accept_keyword(PxwLexer *lexer, const char *keyword)
{
  return pxw_token_is_keyword(lexer->text, lexer->token, keyword) &&
         pxw_lexer_accept(lexer, keyword);
}

static gboolean next_is(const PxwLexer *lexer, const char *spelling)
{
  return pxw_token_is(lexer->text, pxw_lexer_peek(lexer), spelling);
}

static gboolean read_name(PxwLexer *lexer, char **name, PxwSpan *span)
{
  if (lexer->token.kind != PXW_TOKEN_NAME)
    return pxw_lexer_fail_expected(lexer, _("a name"));
  if (pxw_lexer_at(lexer, "true") || pxw_lexer_at(lexer, "false"))
    return pxw_lexer_fail(lexer, lexer->token.span,
                          _("'true' and 'false' are values. Choose another name."));
  *name = pxw_token_dup(lexer->text, lexer->token);
  *span = lexer->token.span;
  pxw_lexer_advance(lexer);
  return TRUE;
}

static gboolean read_value(PxwLexer *lexer, PxwExpr **value)
{
  *value = pxw_expr_read(lexer);
  return *value != NULL;
}

static gboolean read_number(PxwLexer *lexer, double *number)
{
  g_autoptr(PxwExpr) value = pxw_expr_read(lexer);

  if (!value)
    return FALSE;
  if (value->kind != PXW_EXPR_NUMBER)
    return pxw_lexer_fail(lexer, value->span, _("Only a plain number can stand here."));
  *number = value->number;
  return TRUE;
}

static gboolean read_pair(PxwLexer *lexer, double *first, double *second)
{
  return read_number(lexer, first) && pxw_lexer_expect(lexer, ",") && read_number(lexer, second);
}

static gboolean read_positional(PxwLexer *lexer, const PxwArgument *previous, PxwArgument *argument)
{
  if (!read_value(lexer, &argument->value))
    return FALSE;
  if (pxw_lexer_at(lexer, ":") && argument->value->kind == PXW_EXPR_NAME)
    return pxw_lexer_fail_expected(lexer, "'='");
  if (!previous || !previous->name)
    return TRUE;
  return pxw_lexer_refuse_decimal_comma(lexer, argument->span.start) &&
         pxw_lexer_fail(lexer, argument->value->span,
                        _("A positional argument cannot follow a named one. Write it as "
                          "NAME=VALUE, or move it before '%s'."),
                        previous->name);
}

static gboolean read_argument(PxwLexer *lexer, PxwStatement *statement)
{
  GArray *arguments = statement->arguments;
  guint count = arguments->len;
  const PxwArgument *previous = count ? &g_array_index(arguments, PxwArgument, count - 1) : NULL;
  PxwArgument argument = {.span = lexer->token.span};
  gboolean in_signature = statement->kind == PXW_STATEMENT_GROUP;
  gboolean ok;

  if (count == MAX_ARGUMENTS)
    return pxw_lexer_fail(
        lexer, argument.span,
        _("There are more arguments here than the limit of %d. Pass many numbers as one [list]."),
        MAX_ARGUMENTS);
  if (in_signature || (lexer->token.kind == PXW_TOKEN_NAME && next_is(lexer, "=")))
    ok = pxw_lexer_refuse_decimal_comma(lexer, argument.span.start) &&
         read_name(lexer, &argument.name, &argument.span) &&
         (!pxw_lexer_accept(lexer, "=") || read_value(lexer, &argument.value));
  else
    ok = read_positional(lexer, previous, &argument);
  argument.span.end = lexer->previous_end;
  g_array_append_val(arguments, argument);
  return ok;
}

static gboolean read_arguments(PxwLexer *lexer, PxwStatement *statement)
{
  guint start = lexer->token.span.start;

  if (!pxw_lexer_expect(lexer, "("))
    return FALSE;
  while (!pxw_lexer_accept(lexer, ")"))
    if (!read_argument(lexer, statement) || !pxw_lexer_end_item(lexer, ")"))
      return FALSE;
  statement->arguments_span = (PxwSpan){start, lexer->previous_end};
  return TRUE;
}

/* The current token is a name, and no '=' follows it. */
static gboolean fail_not_assignment(PxwLexer *lexer)
{
  static const char *const keywords[] = {"param", "let", "group", "return", NULL};
  g_autofree char *word = pxw_token_dup(lexer->text, lexer->token);
  PxwToken next = pxw_lexer_peek(lexer);
  PxwSpan span = lexer->token.span;

  if (next_is(lexer, "("))
    return pxw_lexer_fail(lexer, span, _("A node needs a name. Write 'NAME = %s(...)'."), word);
  if (pxw_lexer_at(lexer, "pixweld"))
    return pxw_lexer_fail(lexer, span, _("'pixweld 1' stands only once, as the first statement."));
  if (next.kind == PXW_TOKEN_NAME && pxw_suggest_nearest(word, keywords)) {
    g_autofree char *hint = pxw_suggest(word, keywords);
    return pxw_lexer_fail(lexer, span, _("No statement starts with '%s'.%s"), word, hint);
  }
  if (next.kind == PXW_TOKEN_NAME || next_is(lexer, "-") || next_is(lexer, "."))
    return pxw_lexer_fail(lexer, (PxwSpan){span.start, next.span.end},
                          _("A statement reads 'NAME = NODE(...)', and a name is one word of "
                            "letters, digits and underscores."));
  pxw_lexer_advance(lexer);
  return pxw_lexer_fail_expected(lexer, "'='");
}

static gboolean read_node_suffixes(PxwLexer *lexer, PxwStatement *node)
{
  for (;;) {
    PxwSpan span = lexer->token.span;

    if (!node->bypass && pxw_lexer_accept(lexer, "bypass")) {
      node->bypass = TRUE;
      node->bypass_span = span;
    } else if (!node->has_position && pxw_lexer_accept(lexer, "@")) {
      if (!read_pair(lexer, &node->x, &node->y))
        return FALSE;
      node->has_position = TRUE;
      node->position_span = (PxwSpan){span.start, lexer->previous_end};
    } else {
      return TRUE;
    }
  }
}

static gboolean read_node(PxwLexer *lexer, PxwStatement *node)
{
  node->kind = PXW_STATEMENT_NODE;
  if (lexer->token.kind != PXW_TOKEN_NAME)
    return pxw_lexer_fail_expected(lexer, _("a statement such as 'NAME = NODE(...)'"));
  if (!next_is(lexer, "="))
    return fail_not_assignment(lexer);
  if (!read_name(lexer, &node->name, &node->name_span) || !pxw_lexer_expect(lexer, "="))
    return FALSE;
  if (lexer->token.kind == PXW_TOKEN_INVALID)
    return pxw_lexer_fail_expected(lexer, _("a node"));
  if (lexer->token.kind != PXW_TOKEN_NAME || !next_is(lexer, "("))
    return pxw_lexer_fail(lexer, lexer->token.span,
                          _("Expected a node with its brackets, such as 'gain(src)'. To name a "
                            "value, start the line with 'param' or 'let'."));
  return read_name(lexer, &node->type, &node->type_span) && read_arguments(lexer, node) &&
         read_node_suffixes(lexer, node);
}

static gboolean read_named_value(PxwLexer *lexer, PxwStatement *statement, PxwStatementKind kind)
{
  statement->kind = kind;
  return read_name(lexer, &statement->name, &statement->name_span) &&
         pxw_lexer_expect(lexer, "=") && read_value(lexer, &statement->value);
}

static gboolean read_range(PxwLexer *lexer, PxwStatement *param)
{
  guint start = lexer->token.span.start;

  param->has_range = pxw_lexer_accept(lexer, "range");
  if (!param->has_range)
    return TRUE;
  if (!pxw_lexer_expect(lexer, "(") || !read_pair(lexer, &param->low, &param->high) ||
      !pxw_lexer_expect(lexer, ")"))
    return FALSE;
  return param->low <= param->high ||
         pxw_lexer_fail(lexer, (PxwSpan){start, lexer->previous_end},
                        _("This range is backward. Write the lower limit first."));
}

static gboolean read_param(PxwLexer *lexer, PxwStatement *param)
{
  if (!read_named_value(lexer, param, PXW_STATEMENT_PARAM) || !read_range(lexer, param))
    return FALSE;
  if (lexer->token.kind != PXW_TOKEN_STRING)
    return TRUE;
  g_autofree char *help = pxw_string_read(lexer);
  param->help = help ? g_utf8_make_valid(help, -1) : NULL;
  return help != NULL;
}

static gboolean read_return(PxwLexer *lexer, PxwStatement *statement)
{
  statement->kind = PXW_STATEMENT_RETURN;
  do {
    if (!read_argument(lexer, statement))
      return FALSE;
  } while (pxw_lexer_accept(lexer, ","));
  return TRUE;
}

static gboolean read_group_head(PxwLexer *lexer, PxwStatement *group)
{
  group->kind = PXW_STATEMENT_GROUP;
  if (!read_name(lexer, &group->name, &group->name_span) || !read_arguments(lexer, group))
    return FALSE;
  if (lexer->token.kind == PXW_TOKEN_NEWLINE && next_is(lexer, "{"))
    pxw_lexer_advance(lexer);
  return pxw_lexer_at(lexer, "{") || pxw_lexer_fail_expected(lexer, "'{'");
}

static gboolean read_end(PxwLexer *lexer, gboolean in_group)
{
  if (lexer->token.kind == PXW_TOKEN_END || lexer->token.kind == PXW_TOKEN_NEWLINE ||
      (in_group && pxw_lexer_at(lexer, "}")))
    return TRUE;
  if (pxw_lexer_at(lexer, ")") || pxw_lexer_at(lexer, "]"))
    return pxw_lexer_fail(lexer, lexer->token.span, _("This bracket closes nothing. Remove it."));
  g_autofree char *word = pxw_token_dup(lexer->text, lexer->token);
  if (g_ascii_strcasecmp(word, "bypass") == 0 && !g_str_equal(word, "bypass"))
    return pxw_lexer_fail(lexer, lexer->token.span, _("Write 'bypass'. Letter case matters."));
  return pxw_lexer_fail_expected(lexer, _("the end of the statement"));
}

static gboolean read_any(PxwLexer *lexer, PxwStatement *statement, gboolean in_group)
{
  PxwSpan first = lexer->token.span;
  gboolean ok;

  if (accept_keyword(lexer, "group"))
    return read_group_head(lexer, statement);

  if (accept_keyword(lexer, "param"))
    ok = read_param(lexer, statement);
  else if (accept_keyword(lexer, "let"))
    ok = read_named_value(lexer, statement, PXW_STATEMENT_LET);
  else if (accept_keyword(lexer, "return"))
    ok = read_return(lexer, statement);
  else
    ok = read_node(lexer, statement);

  if (ok && in_group && statement->kind == PXW_STATEMENT_PARAM)
    return pxw_lexer_fail(lexer, first,
                          _("'param' cannot stand in a group. Add it to the group's arguments "
                            "with a default, or use 'let'."));
  if (ok && !in_group && statement->kind == PXW_STATEMENT_RETURN)
    return pxw_lexer_fail(lexer, first,
                          _("'return' stands only in a group. A graph gives its result with "
                            "'out = output(NODE)'."));
  return ok && read_end(lexer, in_group);
}

PxwStatement *pxw_statement_read(PxwLexer *lexer, gboolean in_group)
{
  PxwStatement *statement = g_new0(PxwStatement, 1);

  statement->arguments = g_array_new(FALSE, FALSE, sizeof(PxwArgument));
  g_array_set_clear_func(statement->arguments, clear_argument);
  statement->span.start = lexer->token.span.start;
  read_any(lexer, statement, in_group);
  statement->span.end = lexer->previous_end;
  return statement;
}
