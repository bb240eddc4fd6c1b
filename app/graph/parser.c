#include "graph/parser.h"

#include "graph/bounds.h"
#include "graph/statement.h"

#include <glib/gi18n-lib.h>

#define FORMAT_VERSION 1
/* With the size of the text, these bound the memory that its statements take. */
#define MAX_STATEMENTS 200000
#define MAX_TOKENS 5000000

typedef struct {
  const char *text;
  PxwLexer lexer;
  GPtrArray *problems;
  guint n_statements; /* those in groups too */
} Parser;

/* `owner` is the top-level statement at fault, or NULL. */
static void add_problem(Parser *parser, const PxwStatement *owner, PxwSpan span,
                        const char *message)
{
  pxw_problems_add(parser->problems, span, owner ? owner->name : NULL, message);
}

static void skip_newlines(PxwLexer *lexer)
{
  while (lexer->token.kind == PXW_TOKEN_NEWLINE)
    pxw_lexer_advance(lexer);
}

static guint indentation(const char *text, PxwToken token)
{
  return token.span.start - pxw_line_start(text, token.span.start);
}

/* Whether the line that begins with `token` is a new statement, though a bracket is still open.
 * A named argument can look the same (`sigma = sin(time)`), but it is indented. */
static gboolean starts_statement(const char *text, PxwToken token, guint open_indentation)
{
  PxwToken second = pxw_token_scan(text, token.span.end);
  PxwToken third = pxw_token_scan(text, second.span.end);
  PxwToken fourth = pxw_token_scan(text, third.span.end);

  if (token.kind != PXW_TOKEN_NAME)
    return FALSE;
  if (second.kind == PXW_TOKEN_NAME) /* a keyword and its name */
    return TRUE;
  return pxw_token_is(text, second, "=") && pxw_token_is(text, fourth, "(") &&
         indentation(text, token) <= open_indentation;
}

/* Finds where a faulty statement ends: at the first line break outside brackets, before the next
 * statement, or before the brace `stop`. Returns the outermost bracket left open, if any. */
static PxwToken find_end(const char *text, PxwStatement *statement, const char *stop)
{
  PxwToken token = pxw_token_scan(text, statement->span.start), open = {PXW_TOKEN_END};
  guint own_indentation = indentation(text, token), brackets = 0;

  while (token.kind != PXW_TOKEN_END && !(stop && pxw_token_is(text, token, stop))) {
    PxwToken next = pxw_token_scan(text, token.span.end);

    if (token.kind == PXW_TOKEN_NEWLINE) {
      if (!pxw_token_is(text, next, "{") &&
          (brackets == 0 || starts_statement(text, next, own_indentation)))
        break;
    } else {
      statement->span.end = token.span.end;
    }
    if (pxw_token_is(text, token, "(") || pxw_token_is(text, token, "[")) {
      if (brackets++ == 0)
        open = token;
    } else if (brackets > 0 && (pxw_token_is(text, token, ")") || pxw_token_is(text, token, "]"))) {
      brackets--;
    }
    token = next;
  }
  return brackets > 0 ? open : (PxwToken){PXW_TOKEN_END};
}

/* Reports the lexer's fault, and moves past the statement that has it. */
static void recover(Parser *parser, PxwStatement *statement, const PxwStatement *group)
{
  g_autofree char *fault = g_steal_pointer(&parser->lexer.fault);
  PxwSpan span = parser->lexer.fault_span;
  const char *stop = group ? "}" : statement->kind == PXW_STATEMENT_GROUP ? "{" : NULL;
  PxwToken open = find_end(parser->text, statement, stop);

  /* With a bracket left open, the parser stumbles only in a later, innocent statement. */
  if (open.kind != PXW_TOKEN_END && span.start >= statement->span.end) {
    span = open.span;
    g_free(fault);
    fault = g_strdup_printf(_("This bracket is never closed. Add the missing '%c'."),
                            pxw_token_is(parser->text, open, "(") ? ')' : ']');
  }
  add_problem(parser, group ? group : statement, span, fault);
  pxw_lexer_start(&parser->lexer, parser->text, statement->span.end);
}

static PxwStatement *read_statement(Parser *parser, const PxwStatement *group);

/* Without its '}', a group is taken to end at its `return`, so the rest of the file is usable. */
static void end_open_group(Parser *parser, PxwStatement *group, PxwSpan brace)
{
  GPtrArray *problems = parser->problems;
  guint end = brace.end, kept = 0;

  while (kept < group->body->len) {
    const PxwStatement *statement = group->body->pdata[kept++];
    end = statement->span.end;
    if (statement->kind == PXW_STATEMENT_RETURN)
      break;
  }
  parser->n_statements -= group->body->len - kept; /* they are read again */
  g_ptr_array_set_size(group->body, kept);
  while (problems->len > 0 && ((PxwProblem *)problems->pdata[problems->len - 1])->span.start > end)
    g_ptr_array_set_size(problems, problems->len - 1);

  add_problem(parser, group, brace,
              parser->lexer.token.kind == PXW_TOKEN_END
                  ? _("This group is never closed. Add '}' after its 'return'.")
                  : _("This group is not closed before the next one, and groups cannot "
                      "be nested. Add '}' after its 'return'."));
  pxw_lexer_start(&parser->lexer, parser->text, end);
}

static void read_body(Parser *parser, PxwStatement *group)
{
  PxwLexer *lexer = &parser->lexer;
  PxwSpan brace = lexer->token.span;

  group->body = pxw_statement_array_new();
  pxw_lexer_advance(lexer);
  for (skip_newlines(lexer); !pxw_lexer_accept(lexer, "}"); skip_newlines(lexer)) {
    if (lexer->token.kind == PXW_TOKEN_END ||
        pxw_token_is_keyword(parser->text, lexer->token, "group")) {
      end_open_group(parser, group, brace);
      break;
    }
    if (parser->n_statements > MAX_STATEMENTS)
      break;
    g_ptr_array_add(group->body, read_statement(parser, group));
  }
  group->span.end = lexer->previous_end;
}

static PxwStatement *read_statement(Parser *parser, const PxwStatement *group)
{
  PxwLexer *lexer = &parser->lexer;
  PxwStatement *statement = pxw_statement_read(lexer, group != NULL);
  gboolean faulty = lexer->fault != NULL;

  parser->n_statements++;
  if (faulty)
    recover(parser, statement, group);
  if (statement->kind == PXW_STATEMENT_GROUP && pxw_lexer_at(lexer, "{"))
    read_body(parser, statement);
  if (faulty)
    pxw_statement_invalidate(statement);
  return statement;
}

static double read_version(const char *text, PxwToken token)
{
  const char *start = text + token.span.start;
  return g_ascii_isdigit(*start) ? g_ascii_strtod(start, NULL) : 0;
}

/* The token after the opening 'pixweld', if that names a later format; else the end. */
static PxwToken find_later_version(const char *text)
{
  PxwToken token = pxw_token_scan(text, 0);

  while (token.kind == PXW_TOKEN_NEWLINE)
    token = pxw_token_scan(text, token.span.end);
  PxwToken version = pxw_token_scan(text, token.span.end);
  return pxw_token_is(text, token, "pixweld") && read_version(text, version) > FORMAT_VERSION
             ? version
             : (PxwToken){PXW_TOKEN_END};
}

gboolean pxw_is_later_format(const char *text)
{
  return find_later_version(text).kind != PXW_TOKEN_END;
}

static void read_header(Parser *parser)
{
  PxwLexer *lexer = &parser->lexer;

  skip_newlines(lexer);
  if (!pxw_token_is_keyword(parser->text, lexer->token, "pixweld")) {
    add_problem(parser, NULL, (PxwSpan){lexer->token.span.start, lexer->token.span.start},
                _("A graph file starts with the line 'pixweld 1'. Add it at the top."));
    return;
  }

  pxw_lexer_advance(lexer);
  PxwToken token = lexer->token;
  if (token.kind != PXW_TOKEN_NUMBER || read_version(parser->text, token) < FORMAT_VERSION)
    add_problem(parser, NULL, token.span,
                _("Expected the version of the format. Write 'pixweld 1'."));
  pxw_lexer_advance(lexer);
}

static void add_duplicate(Parser *parser, const PxwStatement *owner, const char *name, PxwSpan span)
{
  g_autofree char *message =
      g_strdup_printf(_("The name '%s' is already in use above. Rename one of the two."), name);
  add_problem(parser, owner, span, message);
}

/* Invalidates each statement that repeats a name. Groups have a namespace of their own. */
static void check_names(Parser *parser, GPtrArray *statements, const PxwStatement *group)
{
  g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; group && i < group->arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(group->arguments, PxwArgument, i);
    if (!g_hash_table_add(values, argument->name))
      add_duplicate(parser, group, argument->name, argument->span);
  }
  for (guint i = 0; i < statements->len; i++) {
    PxwStatement *statement = statements->pdata[i];
    gboolean is_group = statement->kind == PXW_STATEMENT_GROUP;

    if (statement->kind == PXW_STATEMENT_INVALID || !statement->name)
      continue;
    if (!g_hash_table_add(is_group ? groups : values, statement->name)) {
      add_duplicate(parser, group ? group : statement, statement->name, statement->name_span);
      pxw_statement_invalidate(statement);
    } else if (is_group) {
      check_names(parser, statement->body, statement);
    }
  }
}

static gboolean has_too_many_tokens(const char *text)
{
  guint count = 0;

  for (PxwToken token = pxw_token_scan(text, 0); token.kind != PXW_TOKEN_END && count <= MAX_TOKENS;
       token = pxw_token_scan(text, token.span.end))
    count++;
  return count > MAX_TOKENS;
}

/* Why the text is not to be read at all, or NULL. */
static char *find_refusal(const char *text, PxwSpan *span)
{
  PxwToken version = find_later_version(text);
  gsize length = strlen(text);

  *span = version.span;
  if (version.kind != PXW_TOKEN_END)
    return g_strdup_printf(
        _("This graph is in format %g, from a later version of Pixweld, and this "
          "one reads only format %d. Open it with a newer Pixweld."),
        read_version(text, version), FORMAT_VERSION);
  if (length > PXW_MAX_GRAPH_BYTES)
    return g_strdup_printf(_("This graph is larger than the limit of %d MiB."), PXW_MAX_GRAPH_MIB);
  if (length > MAX_TOKENS && has_too_many_tokens(text))
    return g_strdup_printf(_("This graph has more names, numbers and signs than the limit of %d. "
                             "Keep long tables in .cube files or pictures."),
                           MAX_TOKENS);
  return NULL;
}

/* Gives up, and says why, once there are too many. */
static char *read_statements(Parser *parser, GPtrArray *statements, PxwSpan *span)
{
  PxwLexer *lexer = &parser->lexer;

  pxw_lexer_start(lexer, parser->text, 0);
  read_header(parser);
  for (skip_newlines(lexer); lexer->token.kind != PXW_TOKEN_END; skip_newlines(lexer)) {
    *span = lexer->token.span;
    g_ptr_array_add(statements, read_statement(parser, NULL));
    if (parser->n_statements > MAX_STATEMENTS)
      return g_strdup_printf(
          _("This graph has more statements than the limit of %d. Use groups and "
            "'repeat' for what recurs."),
          MAX_STATEMENTS);
  }
  return NULL;
}

gboolean pxw_parse(const char *text, GPtrArray **statements, GPtrArray **problems)
{
  Parser parser = {.text = text, .problems = pxw_problems_new()};
  PxwSpan span;
  g_autofree char *refusal = find_refusal(text, &span);

  *statements = pxw_statement_array_new();
  *problems = parser.problems;
  if (!refusal)
    refusal = read_statements(&parser, *statements, &span);
  if (refusal) {
    g_ptr_array_set_size(*statements, 0);
    g_ptr_array_set_size(parser.problems, 0);
    add_problem(&parser, NULL, span, refusal);
    return FALSE;
  }
  check_names(&parser, *statements, NULL);
  pxw_problems_sort(parser.problems);
  return TRUE;
}
