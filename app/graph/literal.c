#include "graph/literal.h"

#include "graph/expr-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Each letter that may follow a backslash, above the byte that the pair stands for. */
static const char escape_letters[] = "\"\\nrtabfv'?";
static const char escaped_bytes[] = "\"\\\n\r\t\a\b\f\v'?";

static char *format_double(double number, int decimals, char style)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *format = g_strdup_printf("%%.%d%c", decimals, style);

  return g_strdup(g_ascii_formatd(buffer, sizeof buffer, format, number));
}

char *pxw_format_number(double number)
{
  g_autofree char *scientific = NULL;
  int decimals = -1;

  if (number == 0 || isnan(number))
    return g_strdup("0");
  number = CLAMP(number, -DBL_MAX, DBL_MAX);
  do {
    g_free(scientific);
    scientific = format_double(number, ++decimals, 'e');
  } while (g_ascii_strtod(scientific, NULL) != number && decimals < DBL_DECIMAL_DIG);

  int exponent = g_ascii_strtoll(strchr(scientific, 'e') + 1, NULL, 10);
  if (exponent < -6 || exponent >= DBL_DIG)
    return g_steal_pointer(&scientific);
  return format_double(number, MAX(decimals - exponent, 0), 'f');
}

char *pxw_quote_string(const char *bytes)
{
  GString *quoted = g_string_new("\"");

  for (const char *at = bytes; *at; at++) {
    gunichar character = g_utf8_get_char_validated(at, -1);
    gboolean printable = g_unichar_validate(character) && !g_unichar_iscntrl(character);
    const char *escaped = strchr(escaped_bytes, *at);

    if (printable && *at != '"' && *at != '\\') {
      g_string_append_unichar(quoted, character);
      at = g_utf8_next_char(at) - 1;
    } else if (escaped) {
      g_string_append_printf(quoted, "\\%c", escape_letters[escaped - escaped_bytes]);
    } else {
      g_string_append_printf(quoted, "\\x%02x", (guchar)*at);
    }
  }
  g_string_append_c(quoted, '"');
  return g_string_free(quoted, FALSE);
}

/* Returns 0, which no string may hold, if there are too few digits. */
static gunichar read_digits(const char **at, int base, guint least, guint most)
{
  gunichar value = 0;
  guint count = 0;

  for (; count < most && g_ascii_isxdigit(**at) && g_ascii_xdigit_value(**at) < base; count++)
    value = value * base + g_ascii_xdigit_value(*(*at)++);
  return count >= least ? value : 0;
}

/* `*at` is just past a backslash, and is moved past the escape. */
static gboolean append_escape(GString *bytes, const char **at)
{
  char letter = *(*at)++;
  const char *simple = strchr(escape_letters, letter);
  gunichar value = 0;

  if (letter == 'u' || letter == 'U') {
    guint digits = letter == 'u' ? 4 : 8;
    value = read_digits(at, 16, digits, digits);
    if (value == 0 || !g_unichar_validate(value))
      return FALSE;
    g_string_append_unichar(bytes, value);
    return TRUE;
  }
  if (simple) {
    value = (guchar)escaped_bytes[simple - escape_letters];
  } else if (letter == 'x') {
    value = read_digits(at, 16, 1, 2);
  } else if (letter >= '0' && letter <= '7') {
    (*at)--;
    value = read_digits(at, 8, 1, 3);
  }
  g_string_append_c(bytes, (char)value);
  return value > 0 && value <= G_MAXUINT8;
}

char *pxw_string_read(PxwLexer *lexer)
{
  PxwSpan span = lexer->token.span;
  const char *at = lexer->text + span.start, *end = lexer->text + span.end;
  g_autoptr(GString) bytes = g_string_new(NULL);

  pxw_lexer_advance(lexer);
  gsize quotes = strlen(PXW_RAW_QUOTES);
  if (strncmp(at, PXW_RAW_QUOTES, quotes) == 0)
    return g_strndup(at + quotes, end - at - 2 * quotes);

  for (at++; at < end - 1;) {
    guint offset = at - lexer->text;
    char byte = *at++;

    if (byte != '\\') {
      g_string_append_c(bytes, byte);
    } else if (!append_escape(bytes, &at)) {
      pxw_lexer_fail(lexer, (PxwSpan){offset, at - lexer->text},
                     _("This is not a valid escape. For a backslash write \\\\, or use a "
                       "\"\"\"raw string\"\"\"; in paths, / works everywhere."));
      return NULL;
    }
  }
  return g_string_free(g_steal_pointer(&bytes), FALSE);
}
