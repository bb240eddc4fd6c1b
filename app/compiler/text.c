#include "compiler/text.h"

#define LINE_WIDTH 100

typedef struct {
  const char *text;
  const char *node;
  gboolean verbatim;
} Line;

struct PxwText {
  PxwArena *arena;
  GArray *lines;
  const char *node;
};

PxwText *pxw_text_new(PxwArena *arena)
{
  PxwText *text = pxw_arena_alloc(arena, PxwText, 1);
  text->arena = arena;
  text->lines = pxw_arena_array(arena, sizeof(Line));
  return text;
}

gboolean pxw_text_is_empty(const PxwText *text)
{
  return text->lines->len == 0;
}

void pxw_text_set_node(PxwText *text, const char *node)
{
  text->node = node;
}

void pxw_text_line(PxwText *text, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  Line line = {pxw_arena_keep(text->arena, g_strdup_vprintf(format, arguments), g_free),
               text->node};
  va_end(arguments);
  g_array_append_val(text->lines, line);
}

void pxw_text_gap(PxwText *text)
{
  Line line = {""};
  g_array_append_val(text->lines, line);
}

void pxw_text_verbatim(PxwText *text, const char *lines, gsize length)
{
  char *copy = pxw_arena_keep(text->arena, g_strchomp(g_strndup(lines, length)), g_free);
  while (copy) {
    Line line = {copy, text->node, TRUE};
    g_array_append_val(text->lines, line);
    copy = strchr(copy, '\n');
    if (copy)
      *copy++ = '\0';
  }
}

void pxw_text_append(PxwText *text, const PxwText *other)
{
  g_array_append_vals(text->lines, other->lines->data, other->lines->len);
}

static void put(GString *out, GPtrArray *line_nodes, const Line *line, int indent,
                const char *start, gsize length)
{
  for (int i = 0; length > 0 && i < indent; i++)
    g_string_append_c(out, ' ');
  g_string_append_len(out, start, (gssize)length);
  g_string_append_c(out, '\n');
  if (line_nodes)
    g_ptr_array_add(line_nodes, g_strdup(line->node));
}

/* Breaks after the last comma that fits, or in a comment at the last space. */
static void put_wrapped(GString *out, GPtrArray *line_nodes, const Line *line, int indent)
{
  gboolean comment = g_str_has_prefix(line->text, "//");
  g_autofree char *rest = g_strdup(line->text);
  for (int margin = indent;; margin = comment ? indent : indent + 4) {
    gsize length = strlen(rest), room = (gsize)MAX(LINE_WIDTH - margin, 40);
    const char *cut = length > room && rest[0] != '#'
                          ? g_strrstr_len(rest, (gssize)room, comment ? " " : ", ")
                          : NULL;
    if (!cut || cut < rest + 3) {
      put(out, line_nodes, line, margin, rest, length);
      return;
    }
    cut += !comment;
    put(out, line_nodes, line, margin, rest, cut - rest);
    char *next = g_strconcat(comment ? "// " : "", cut + 1, NULL);
    g_free(rest);
    rest = next;
  }
}

char *pxw_text_render(const PxwText *text, GPtrArray *line_nodes)
{
  GString *out = g_string_new(NULL);
  int depth = 0;
  gboolean wants_gap = FALSE, at_start = TRUE;
  for (guint i = 0; i < text->lines->len; i++) {
    const Line *line = &g_array_index(text->lines, Line, i);
    if (!line->verbatim && !line->text[0]) {
      wants_gap = !at_start;
      continue;
    }
    gboolean closes = !line->verbatim && line->text[0] == '}';
    if (wants_gap && !closes)
      put(out, line_nodes, &(Line){0}, 0, "", 0);
    wants_gap = FALSE;

    depth -= closes;
    if (line->verbatim)
      put(out, line_nodes, line, 0, line->text, strlen(line->text));
    else
      put_wrapped(out, line_nodes, line, 2 * depth);
    at_start = !line->verbatim && g_str_has_suffix(line->text, "{");
    depth += at_start;
  }
  return g_string_free(out, FALSE);
}
