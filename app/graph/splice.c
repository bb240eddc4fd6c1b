#include "graph/splice.h"

#include "graph/lexer.h"

#include <string.h>

typedef struct {
  PxwSpan span;
  char *text;
} Splice;

struct PxwSplicer {
  const char *text;
  const char *path;
  GArray *splices;
  guint end; /* of the text, once a line has been appended */
  gboolean appended;
};

PxwSplicer *pxw_splicer_new(const PxwDocument *document)
{
  PxwSplicer *splicer = g_new0(PxwSplicer, 1);

  splicer->text = pxw_document_get_text(document);
  splicer->path = pxw_document_get_path(document);
  splicer->splices = g_array_new(FALSE, FALSE, sizeof(Splice));
  return splicer;
}

static int compare_splices(gconstpointer a, gconstpointer b)
{
  guint first = ((const Splice *)a)->span.start, second = ((const Splice *)b)->span.start;

  return (first > second) - (first < second);
}

const char *pxw_splicer_get_text(const PxwSplicer *splicer)
{
  return splicer->text;
}

char *pxw_splicer_finish_span(PxwSplicer *splicer, PxwSpan span)
{
  GString *text = g_string_new(NULL);
  guint done = span.start;

  g_array_sort(splicer->splices, compare_splices);
  for (guint i = 0; i < splicer->splices->len; i++) {
    const Splice *splice = &g_array_index(splicer->splices, Splice, i);

    if (splice->span.start > done)
      g_string_append_len(text, splicer->text + done, splice->span.start - done);
    g_string_append(text, splice->text);
    done = MAX(done, splice->span.end);
    g_free(splice->text);
  }
  if (span.end > done)
    g_string_append_len(text, splicer->text + done, span.end - done);

  g_array_unref(splicer->splices);
  g_free(splicer);
  return g_string_free(text, FALSE);
}

PxwDocument *pxw_splicer_finish(PxwSplicer *splicer)
{
  const char *path = splicer->path;
  g_autofree char *text = pxw_splicer_finish_span(splicer, (PxwSpan){0, strlen(splicer->text)});

  return pxw_document_parse(text, path);
}

void pxw_splicer_replace(PxwSplicer *splicer, PxwSpan span, const char *text)
{
  Splice splice = {span, g_strdup(text)};

  g_array_append_val(splicer->splices, splice);
}

void pxw_splicer_insert(PxwSplicer *splicer, guint offset, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  Splice splice = {{offset, offset}, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_array_append_val(splicer->splices, splice);
}

void pxw_splicer_erase(PxwSplicer *splicer, PxwSpan span)
{
  const char *text = splicer->text;
  guint line = pxw_line_start(text, span.start);

  span.end = pxw_skip_blanks(text + span.end) - text;
  gboolean ends_line = !text[span.end] || pxw_newline_length(text + span.end);

  if (ends_line && pxw_skip_blanks(text + line) == text + span.start)
    span = (PxwSpan){line, span.end + pxw_newline_length(text + span.end)};
  else
    while (ends_line && span.start > line && text[span.start - 1] == ' ')
      span.start--;
  pxw_splicer_replace(splicer, span, "");
}

/* Line breaks within a raw string belong to its value, and stay. */
void pxw_splicer_replace_lines(PxwSplicer *splicer, PxwSpan span, const char *lines)
{
  const char *newline = pxw_text_find_newline(splicer->text);
  g_autoptr(GString) text = g_string_new(NULL);
  guint done = 0;

  for (PxwToken token = pxw_token_scan(lines, 0); token.kind != PXW_TOKEN_END;
       token = pxw_token_scan(lines, token.span.end)) {
    if (token.kind == PXW_TOKEN_NEWLINE) {
      g_string_append_len(text, lines + done, token.span.start - done);
      g_string_append(text, newline);
      done = token.span.start + pxw_newline_length(lines + token.span.start);
    }
  }
  pxw_splicer_replace(splicer, span, g_string_append(text, lines + done)->str);
}

void pxw_splicer_append_line(PxwSplicer *splicer, const char *line)
{
  guint end = splicer->appended ? splicer->end : strlen(splicer->text);
  gboolean ended = splicer->appended || pxw_line_start(splicer->text, end) == end;
  g_autofree char *lines = g_strconcat(ended ? "" : "\n", line, "\n", NULL);

  pxw_splicer_replace_lines(splicer, (PxwSpan){end, end}, lines);
  splicer->end = end;
  splicer->appended = TRUE;
}
