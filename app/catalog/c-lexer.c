#include "catalog/c-lexer.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>

#define NONE G_MAXUINT

static const char openers[] = "([{", closers[] = ")]}";

typedef struct {
  PxwCSource *source;
  const char *text;
  PxwSpan *fault;
  GArray *notes;
  GArray *open; /* the tokens of the brackets that are still open */
  guint offset, line;
  gboolean line_has_token, line_is_blank;
  guint directive; /* the # of the preprocessor line being read, or NONE */
  guint comment;   /* the start of the comments that lead up to `offset`, or NONE */
} Lexer;

gboolean pxw_c_fail(guint offset, const char *message, PxwSpan *fault, GError **error)
{
  if (fault)
    *fault = (PxwSpan){offset, offset};
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, message);
  return FALSE;
}

static void advance(Lexer *lexer, gsize length)
{
  for (gsize i = 0; i < length; i++)
    lexer->line += lexer->text[lexer->offset++] == '\n';
}

static void end_line(Lexer *lexer)
{
  if (lexer->line_is_blank)
    lexer->comment = NONE;
  lexer->directive = NONE;
  lexer->line_has_token = FALSE;
  lexer->line_is_blank = TRUE;
  advance(lexer, 1);
}

static gboolean skip_comment(Lexer *lexer, GError **error)
{
  const char *start = lexer->text + lexer->offset;
  const char *close = start[1] == '*' ? strstr(start + 2, "*/") : NULL;
  if (start[1] == '*' && !close)
    return pxw_c_fail(lexer->offset, _("This comment is never closed. End it with '*/'."),
                      lexer->fault, error);

  if (lexer->line_has_token || (start[1] == '/' && start[2] == '/'))
    lexer->comment = NONE;
  else if (lexer->comment == NONE)
    lexer->comment = lexer->offset;
  lexer->line_is_blank = FALSE;
  advance(lexer, close ? (gsize)(close + 2 - start) : strcspn(start, "\n"));
  return TRUE;
}

static gboolean is_name_character(char c)
{
  return g_ascii_isalnum(c) || c == '_';
}

static gsize number_length(const char *text)
{
  gsize length = 1;
  while (is_name_character(text[length]) || text[length] == '.' ||
         ((text[length] == '+' || text[length] == '-') && strchr("eEpP", text[length - 1])))
    length++;
  return length;
}

/* 0 if it is not closed on its line. */
static gsize string_length(const char *text)
{
  for (gsize i = 1; text[i] && text[i] != '\n'; i++) {
    if (text[i] == text[0])
      return i + 1;
    if (text[i] == '\\' && text[i + 1])
      i++;
  }
  return 0;
}

static gsize measure_token(const char *text, PxwCTokenKind *kind)
{
  if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
    *kind = PXW_C_NUMBER;
    return number_length(text);
  }
  if (text[0] == '"' || text[0] == '\'') {
    *kind = PXW_C_STRING;
    return string_length(text);
  }
  *kind = is_name_character(text[0]) ? PXW_C_NAME : PXW_C_SYMBOL;
  gsize length = 1;
  gboolean multibyte = (guchar)text[0] >= 0x80;
  while (*kind == PXW_C_NAME ? is_name_character(text[length])
                             : multibyte && (text[length] & 0xc0) == 0x80)
    length++;
  return length;
}

static const PxwCToken *innermost_bracket(const Lexer *lexer)
{
  guint index = g_array_index(lexer->open, guint, lexer->open->len - 1);
  return &g_array_index(lexer->source->tokens, PxwCToken, index);
}

static gboolean fail_unclosed(const Lexer *lexer, GError **error)
{
  const PxwCToken *bracket = innermost_bracket(lexer);
  g_autofree char *message = g_strdup_printf(_("This '%s' is never closed."), bracket->text);
  return pxw_c_fail(bracket->start, message, lexer->fault, error);
}

static gboolean pair_bracket(Lexer *lexer, const PxwCToken *token, guint index, GError **error)
{
  if (strchr(openers, token->text[0]))
    g_array_append_val(lexer->open, index);
  const char *closer = strchr(closers, token->text[0]);
  if (!closer)
    return TRUE;

  if (lexer->open->len == 0) {
    g_autofree char *message = g_strdup_printf(_("This '%s' closes nothing."), token->text);
    return pxw_c_fail(token->start, message, lexer->fault, error);
  }
  if (innermost_bracket(lexer)->text[0] != openers[closer - closers])
    return fail_unclosed(lexer, error);
  guint opener = g_array_index(lexer->open, guint, lexer->open->len - 1);
  g_array_index(lexer->notes, PxwCTokenNote, opener).last = index;
  g_array_set_size(lexer->open, lexer->open->len - 1);
  return TRUE;
}

static gboolean read_token(Lexer *lexer, GError **error)
{
  const char *start = lexer->text + lexer->offset;
  PxwCToken token = {.start = lexer->offset, .line = lexer->line};
  gsize length = measure_token(start, &token.kind);
  if (length == 0)
    return pxw_c_fail(lexer->offset, _("This string is not closed on its line."), lexer->fault,
                      error);
  token.text = g_string_chunk_insert_len(lexer->source->strings, start, (gssize)length);
  advance(lexer, length);
  token.end = lexer->offset;

  guint index = lexer->notes->len;
  PxwCTokenNote note = {
      .directive = *start == '#' && !lexer->line_has_token,
      .last = index,
      .comment_start = MIN(lexer->comment, token.start),
  };
  g_array_append_val(lexer->source->tokens, token);
  g_array_append_val(lexer->notes, note);
  lexer->comment = NONE;
  lexer->line_has_token = TRUE;
  lexer->line_is_blank = FALSE;

  if (note.directive)
    lexer->directive = index;
  if (lexer->directive == NONE)
    return pair_bracket(lexer, &token, index, error);
  g_array_index(lexer->notes, PxwCTokenNote, lexer->directive).last = index;
  return TRUE;
}

static gboolean read_next(Lexer *lexer, GError **error)
{
  const char *at = lexer->text + lexer->offset;
  if (at[0] == '\n')
    end_line(lexer);
  else if (g_ascii_isspace(at[0]))
    advance(lexer, 1);
  else if (at[0] == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n')))
    advance(lexer, at[1] == '\n' ? 2 : 3);
  else if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
    return skip_comment(lexer, error);
  else
    return read_token(lexer, error);
  return TRUE;
}

GArray *pxw_c_lex(PxwCSource *source, PxwSpan *fault, GError **error)
{
  g_autoptr(GArray) notes = g_array_new(FALSE, FALSE, sizeof(PxwCTokenNote));
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
  Lexer lexer = {
      .source = source,
      .text = source->text,
      .fault = fault,
      .notes = notes,
      .open = open,
      .line = 1,
      .line_is_blank = TRUE,
      .directive = NONE,
      .comment = NONE,
  };
  while (lexer.text[lexer.offset])
    if (!read_next(&lexer, error))
      return NULL;
  if (open->len > 0) {
    fail_unclosed(&lexer, error);
    return NULL;
  }
  return g_steal_pointer(&notes);
}
