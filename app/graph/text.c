#include "graph/text.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

char *pxw_text_decode(const char *bytes, gsize length)
{
  g_autofree char *text = NULL;
  if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
    text = g_convert(bytes, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL);
  else
    text = g_strndup(bytes, length);
  return text && strlen(text) == length ? g_steal_pointer(&text) : NULL;
}

const char *pxw_text_skip_byte_order_mark(const char *text)
{
  gsize length = strlen(BYTE_ORDER_MARK);
  return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

char *pxw_text_make_plain(const char *text)
{
  GString *plain = g_string_new(NULL);
  while (*text) {
    guint blank = *text == '\t' ? 0 : pxw_blank_length(text), newline = pxw_newline_length(text);
    g_string_append_c(plain, (char)(blank ? ' ' : newline ? '\n' : *text));
    text += MAX(blank + newline, 1);
  }
  return g_string_free(plain, FALSE);
}

char *pxw_text_escape_controls(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *shown = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_iscntrl(character) && character != '\t' && character != '\n')
      g_string_append_printf(shown, "\\u%04x", character);
    else
      g_string_append_unichar(shown, character);
  }
  return g_string_free(shown, FALSE);
}

guint pxw_blank_length(const char *at)
{
  const gunichar byte_order_mark = 0xfeff, zero_width_space = 0x200b;

  if ((guchar)*at < 0x80)
    return *at == ' ' || *at == '\t' || *at == '\f';
  gunichar character = g_utf8_get_char_validated(at, -1);
  gboolean blank = (g_unichar_validate(character) && g_unichar_isspace(character)) ||
                   character == byte_order_mark || character == zero_width_space;
  return blank ? (guint)(g_utf8_next_char(at) - at) : 0;
}

guint pxw_newline_length(const char *at)
{
  return at[0] == '\r' && at[1] == '\n' ? 2 : *at == '\n' || *at == '\r';
}

const char *pxw_text_find_newline(const char *text)
{
  const char *first = text + strcspn(text, "\r\n");
  return *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

const char *pxw_skip_blanks(const char *at)
{
  while (pxw_blank_length(at))
    at += pxw_blank_length(at);
  return at;
}

guint pxw_line_start(const char *text, guint offset)
{
  while (offset > 0 && !pxw_newline_length(text + offset - 1))
    offset--;
  return offset;
}

guint pxw_next_line(const char *text, guint offset)
{
  offset += (guint)strcspn(text + offset, "\r\n");
  return offset + pxw_newline_length(text + offset);
}

guint pxw_previous_line(const char *text, guint line)
{
  gboolean crlf = line >= 2 && pxw_newline_length(text + line - 2) == 2;
  return pxw_line_start(text, line - 1 - crlf);
}
