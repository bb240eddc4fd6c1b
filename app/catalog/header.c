#include "catalog/header.h"

#include "catalog/node-type-private.h"
#include "catalog/tags.h"
#include "graph/text.h"

typedef struct {
  PxwHeader *header;
  /* The header with its markers and line ends blanked, so that a tag which runs over several lines
   * reads as one. Its offsets are the file's, less `base`. */
  char *flat;
  guint base;
  GString *prose;
  gboolean has_title;
  PxwSpan tag; /* the one being gathered; empty if none */
  GHashTable *seen;
} Reader;

const char *pxw_header_skip_marker(const char *line, const char *marker)
{
  line = pxw_skip_blanks(line);
  gsize length = strlen(marker);
  /* A longer run is a ruler. */
  return strncmp(line, marker, length) == 0 && line[length] != marker[0] ? line + length : NULL;
}

PxwSpan pxw_header_find_block(const char *text, guint start, const char *marker, gboolean *has_tag)
{
  PxwSpan block = {start, start};
  gboolean after_gap = FALSE;
  for (guint line = start; text[line]; line = pxw_next_line(text, line)) {
    const char *rest = pxw_header_skip_marker(text + line, marker);
    if (!rest && (line == start || !pxw_newline_length(pxw_skip_blanks(text + line))))
      break;
    gboolean is_tag = rest && *pxw_skip_blanks(rest) == '@';
    after_gap = !rest || (after_gap && !is_tag);
    *has_tag |= is_tag;
    if (!after_gap)
      block.end = pxw_next_line(text, line);
  }
  return block;
}

static void finish_tag(Reader *reader)
{
  PxwSpan span = reader->tag;
  if (span.start == span.end)
    return;
  g_autofree char *text =
      g_strndup(reader->flat + span.start - reader->base, span.end - span.start);
  pxw_tag_read(reader->header, g_strchomp(text), span.start, reader->seen);
  reader->tag = (PxwSpan){0, 0};
}

static void add_prose(Reader *reader, PxwSpan span)
{
  g_autofree char *saved =
      g_utf8_make_valid(reader->header->text + span.start, span.end - span.start);
  g_autofree char *line = pxw_text_make_plain(saved);
  if (*g_strstrip(line) == '\0')
    return;
  if (reader->has_title) {
    g_string_append_printf(reader->prose, "%s%s", reader->prose->len > 0 ? " " : "", line);
    return;
  }
  g_free(reader->header->type->title);
  reader->header->type->title = g_steal_pointer(&line);
  reader->has_title = TRUE;
}

/* `span` is what follows the marker. */
static void read_line(Reader *reader, PxwSpan span)
{
  const char *line = reader->header->text + span.start;
  char *flat = reader->flat + span.start - reader->base;
  for (guint i = 0, blank; span.start + i < span.end; i += MAX(blank, 1)) {
    blank = pxw_blank_length(line + i);
    if (!blank)
      flat[i] = line[i];
  }
  guint indent = (guint)(pxw_skip_blanks(line) - line);
  gboolean in_tag = reader->tag.start != reader->tag.end;

  if (line[indent] == '@') {
    finish_tag(reader);
    reader->tag = (PxwSpan){span.start + indent, span.end};
  } else if (in_tag && (indent > pxw_blank_length(line) || line[0] == '\t')) {
    reader->tag.end = span.end;
  } else {
    finish_tag(reader);
    add_prose(reader, span);
  }
}

static void param_tag_clear(gpointer data)
{
  pxw_param_clear(&((PxwParamTag *)data)->param);
}

static void input_tag_clear(gpointer data)
{
  PxwInputTag *tag = data;
  g_free(tag->name);
  g_free(tag->help);
}

static PxwHeader *header_new(PxwNodeType *type, const char *text, PxwReporter *reporter)
{
  PxwHeader *header = g_new0(PxwHeader, 1);
  header->type = type;
  header->text = text;
  header->reporter = reporter;
  header->params = g_array_new(FALSE, TRUE, sizeof(PxwParamTag));
  g_array_set_clear_func(header->params, param_tag_clear);
  header->inputs = g_array_new(FALSE, TRUE, sizeof(PxwInputTag));
  g_array_set_clear_func(header->inputs, input_tag_clear);
  return header;
}

PxwHeader *pxw_header_read(PxwNodeType *type, const char *text, PxwSpan span, const char *marker,
                           PxwReporter *reporter)
{
  g_autofree char *flat = g_strnfill(span.end - span.start, ' ');
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  Reader reader = {
      .header = header_new(type, text, reporter),
      .flat = flat,
      .base = span.start,
      .prose = g_string_new(NULL),
      .seen = seen,
  };
  for (guint line = span.start; line < span.end; line = pxw_next_line(text, line)) {
    const char *rest = pxw_header_skip_marker(text + line, marker);
    if (!rest)
      continue;
    guint start = (guint)(rest - text);
    read_line(&reader, (PxwSpan){start, start + (guint)strcspn(rest, "\r\n")});
  }
  finish_tag(&reader);

  g_free(type->help);
  type->help = g_string_free(reader.prose, FALSE);
  return reader.header;
}

void pxw_header_free(PxwHeader *header)
{
  g_array_unref(header->params);
  g_array_unref(header->inputs);
  g_free(header);
}

PxwParamTag *pxw_header_find_param(const PxwHeader *header, const char *name)
{
  for (guint i = 0; i < header->params->len; i++)
    if (g_str_equal(g_array_index(header->params, PxwParamTag, i).param.name, name))
      return &g_array_index(header->params, PxwParamTag, i);
  return NULL;
}

PxwInputTag *pxw_header_find_input(const PxwHeader *header, const char *name)
{
  for (guint i = 0; i < header->inputs->len; i++)
    if (g_str_equal(g_array_index(header->inputs, PxwInputTag, i).name, name))
      return &g_array_index(header->inputs, PxwInputTag, i);
  return NULL;
}
