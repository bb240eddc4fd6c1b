#include "graph/lexer.h"

#include "graph/literal.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_QUOTED_TOKEN 40

/* What people bring from other languages and from word processors. */
static const struct {
  const char *spellings[8];
  const char *fault;
} foreign_symbols[] = {
    {{"“", "”", "„", "‘", "’", "«", "»"},
     N_("This is a curly quote, as word processors write. Use straight double quotes: \"text\".")},
    {{"'"}, N_("Strings take double quotes: \"text\".")},
    {{"−", "–", "—"}, N_("This is a typographic dash. Use a plain minus sign: -.")},
    {{"//", "/*"}, N_("Comments start with #.")},
    {{"**", "^"}, N_("There is no power operator. Write pow(x, y).")},
    {{";"}, N_("Statements end at the end of the line. Remove the semicolon.")},
    {{"<<<<<<<", "=======", ">>>>>>>"},
     N_("This marks a merge conflict. Keep one version of the lines and remove the marks.")},
};

static const char *const long_symbols[] = {"<=", ">=", "==", "!=", "&&", "||"};

/* Unlike g_str_has_prefix(), does not measure the rest of the file. */
static gboolean starts_with(const char *at, const char *prefix)
{
  return *at == *prefix && strncmp(at, prefix, strlen(prefix)) == 0;
}

static gunichar character_at(const char *at)
{
  gunichar character = g_utf8_get_char_validated(at, -1);
  return g_unichar_validate(character) ? character : 0;
}

static guint character_length(const char *at)
{
  return character_at(at) ? g_utf8_next_char(at) - at : 1;
}

static const char *skip_digits(const char *at)
{
  while (g_ascii_isdigit(*at))
    at++;
  return at;
}

static gboolean is_word_character(const char *at)
{
  return *at == '_' || g_ascii_isalnum(*at) ||
         ((guchar)*at >= 0x80 && g_unichar_isalnum(character_at(at)));
}

/* Each scan_ function sets the token's kind, or its fault, and returns where it ends. */
static const char *scan_name(const char *at, PxwToken *token)
{
  token->kind = PXW_TOKEN_NAME;
  for (; is_word_character(at); at += character_length(at))
    if ((guchar)*at >= 0x80)
      token->fault = _("A name can hold only the letters A to Z, digits and underscores.");
  return at;
}

static const char *scan_number(const char *at, PxwToken *token)
{
  token->kind = PXW_TOKEN_NUMBER;
  at = skip_digits(at);
  if (*at == '.')
    at = skip_digits(at + 1);
  if (*at == 'e' || *at == 'E') {
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    if (g_ascii_isdigit(*exponent))
      at = skip_digits(exponent);
  }
  for (; is_word_character(at) || *at == '.'; at += character_length(at))
    token->fault = _("This is neither a number nor a name. Numbers look like 2, 0.5 or 1e-3, with "
                     "no unit, and names start with a letter.");
  return at;
}

static const char *scan_raw_string(const char *at, PxwToken *token)
{
  const char *close = strstr(at + strlen(PXW_RAW_QUOTES), PXW_RAW_QUOTES);

  token->kind = PXW_TOKEN_STRING;
  if (!close) {
    token->fault = _("This raw string is never closed. Add \"\"\" at its end.");
    return at + strcspn(at, "\r\n");
  }
  /* Further quotes belong to the text, which may thus end with one. */
  return close + strspn(close, "\"");
}

static const char *scan_string(const char *at, PxwToken *token)
{
  token->kind = PXW_TOKEN_STRING;
  for (at++; *at && !pxw_newline_length(at); at++) {
    if (*at == '"')
      return at + 1;
    if (*at == '\\' && (at[1] == '"' || at[1] == '\\'))
      at++;
  }
  token->fault = _("This string is never closed. Add a straight \" at its end, or use "
                   "\"\"\"three quotes\"\"\" for text of several lines.");
  return at;
}

static const char *scan_symbol(const char *at, PxwToken *token)
{
  token->kind = PXW_TOKEN_SYMBOL;
  for (guint i = 0; i < G_N_ELEMENTS(foreign_symbols); i++)
    for (const char *const *spelling = foreign_symbols[i].spellings; *spelling; spelling++)
      if (starts_with(at, *spelling)) {
        token->fault = _(foreign_symbols[i].fault);
        return at + strlen(*spelling);
      }
  for (guint i = 0; i < G_N_ELEMENTS(long_symbols); i++)
    if (starts_with(at, long_symbols[i]))
      return at + strlen(long_symbols[i]);
  if (!strchr("()[]{},.=@?:+-*/%<>!", *at))
    token->kind = PXW_TOKEN_INVALID;
  return at + character_length(at);
}

PxwToken pxw_token_scan(const char *text, guint offset)
{
  const char *at = pxw_skip_blanks(text + offset), *end;
  PxwToken token = {PXW_TOKEN_END};

  if (*at == '#')
    at += strcspn(at, "\r\n");

  if (!*at) {
    end = at;
  } else if (pxw_newline_length(at)) {
    token.kind = PXW_TOKEN_NEWLINE;
    end = at + pxw_newline_length(at);
  } else if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
    end = scan_number(at, &token);
  } else if (is_word_character(at)) {
    end = scan_name(at, &token);
  } else if (starts_with(at, PXW_RAW_QUOTES)) {
    end = scan_raw_string(at, &token);
  } else if (*at == '"') {
    end = scan_string(at, &token);
  } else {
    end = scan_symbol(at, &token);
  }

  if (token.fault)
    token.kind = PXW_TOKEN_INVALID;
  token.span = (PxwSpan){at - text, end - text};
  return token;
}

gboolean pxw_token_is(const char *text, PxwToken token, const char *spelling)
{
  return starts_with(text + token.span.start, spelling) &&
         token.span.end - token.span.start == strlen(spelling);
}

char *pxw_token_dup(const char *text, PxwToken token)
{
  return g_strndup(text + token.span.start, token.span.end - token.span.start);
}

static PxwToken scan_from(const PxwLexer *lexer, guint offset)
{
  PxwToken token = pxw_token_scan(lexer->text, offset);

  while (lexer->brackets > 0 && token.kind == PXW_TOKEN_NEWLINE)
    token = pxw_token_scan(lexer->text, token.span.end);
  return token;
}

void pxw_lexer_start(PxwLexer *lexer, const char *text, guint offset)
{
  *lexer = (PxwLexer){.text = text, .token = pxw_token_scan(text, offset), .previous_end = offset};
}

void pxw_lexer_advance(PxwLexer *lexer)
{
  if (pxw_lexer_at(lexer, "(") || pxw_lexer_at(lexer, "["))
    lexer->brackets++;
  else if (lexer->brackets > 0 && (pxw_lexer_at(lexer, ")") || pxw_lexer_at(lexer, "]")))
    lexer->brackets--;
  lexer->previous_end = lexer->token.span.end;
  lexer->token = scan_from(lexer, lexer->previous_end);
}

PxwToken pxw_lexer_peek(const PxwLexer *lexer)
{
  return scan_from(lexer, lexer->token.span.end);
}

gboolean pxw_lexer_at(const PxwLexer *lexer, const char *spelling)
{
  return pxw_token_is(lexer->text, lexer->token, spelling);
}

gboolean pxw_lexer_accept(PxwLexer *lexer, const char *spelling)
{
  if (!pxw_lexer_at(lexer, spelling))
    return FALSE;
  pxw_lexer_advance(lexer);
  return TRUE;
}

gboolean pxw_lexer_expect(PxwLexer *lexer, const char *spelling)
{
  if (pxw_lexer_accept(lexer, spelling))
    return TRUE;
  g_autofree char *quoted = g_strdup_printf("'%s'", spelling);
  return pxw_lexer_fail_expected(lexer, quoted);
}

gboolean pxw_lexer_end_item(PxwLexer *lexer, const char *closer)
{
  if (pxw_lexer_at(lexer, closer) || pxw_lexer_accept(lexer, ","))
    return TRUE;
  g_autofree char *expected = g_strdup_printf(_("',' or '%s'"), closer);
  return pxw_lexer_fail_expected(lexer, expected);
}

gboolean pxw_lexer_refuse_decimal_comma(PxwLexer *lexer, guint offset)
{
  const char *at = lexer->text + offset;

  if (offset < 2 || at[-1] != ',' || !g_ascii_isdigit(at[-2]) || !g_ascii_isdigit(*at))
    return TRUE;
  return pxw_lexer_fail(lexer, (PxwSpan){offset - 1, offset},
                        _("This looks like a decimal comma. Numbers use a point, as in 1.5."));
}

gboolean pxw_lexer_fail(PxwLexer *lexer, PxwSpan span, const char *format, ...)
{
  va_list arguments;

  if (lexer->fault)
    return FALSE;
  va_start(arguments, format);
  lexer->fault = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  lexer->fault_span = span;
  return FALSE;
}

static gboolean fail_invalid(PxwLexer *lexer)
{
  PxwToken token = lexer->token;
  gunichar character = character_at(lexer->text + token.span.start);

  if (token.fault)
    return pxw_lexer_fail(lexer, token.span, "%s", token.fault);
  if (!character)
    return pxw_lexer_fail(lexer, token.span, _("This is not UTF-8. Save the file as UTF-8."));
  return pxw_lexer_fail(lexer, token.span,
                        _("This character (U+%04X) has no meaning outside a string. Remove it, "
                          "or put the text in double quotes."),
                        character);
}

gboolean pxw_lexer_fail_expected(PxwLexer *lexer, const char *expected)
{
  PxwToken token = lexer->token;

  if (token.kind == PXW_TOKEN_INVALID)
    return fail_invalid(lexer);
  if (token.kind == PXW_TOKEN_END || token.kind == PXW_TOKEN_NEWLINE)
    return pxw_lexer_fail(lexer, (PxwSpan){lexer->previous_end, lexer->previous_end},
                          _("Expected %s before the end of the line."), expected);
  if (!pxw_lexer_refuse_decimal_comma(lexer, token.span.end))
    return FALSE;
  if (token.kind == PXW_TOKEN_STRING)
    return pxw_lexer_fail(lexer, token.span, _("Expected %s, but found a string."), expected);
  g_autofree char *found = pxw_token_dup(lexer->text, token);
  return pxw_lexer_fail(lexer, token.span, _("Expected %s, but found '%.*s'."), expected,
                        MAX_QUOTED_TOKEN, found);
}
