#include "graph/document.h"

#include "graph/lexer.h"
#include "graph/parser.h"
#include "graph/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Characters of a long line that an error shows on either side of its position. */
#define EXCERPT_REACH 80

struct PxwDocument {
  char *text;
  char *path;
  GPtrArray *statements;
  GPtrArray *problems;
  gboolean refused;
  GHashTable *by_name;
  GArray *line_starts; /* of guint */
};

static GArray *find_line_starts(const char *text)
{
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint));
  guint offset = pxw_text_skip_byte_order_mark(text) - text;

  for (;;) {
    g_array_append_val(starts, offset);
    offset += strcspn(text + offset, "\r\n");
    if (!text[offset])
      return starts;
    offset += pxw_newline_length(text + offset);
  }
}

PxwDocument *pxw_document_parse(const char *text, const char *path)
{
  PxwDocument *document = g_atomic_rc_box_new0(PxwDocument);

  document->text = g_strdup(text);
  document->path = g_strdup(path);
  document->line_starts = find_line_starts(text);
  document->refused = !pxw_parse(document->text, &document->statements, &document->problems);

  document->by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < document->statements->len; i++) {
    PxwStatement *statement = document->statements->pdata[i];
    if (statement->kind != PXW_STATEMENT_GROUP && statement->kind != PXW_STATEMENT_INVALID)
      g_hash_table_insert(document->by_name, statement->name, statement);
  }
  return document;
}

PxwDocument *pxw_document_with_path(const PxwDocument *document, const char *path)
{
  PxwDocument *copy = g_atomic_rc_box_new(PxwDocument);

  *copy = (PxwDocument){
      .text = g_strdup(document->text),
      .path = g_strdup(path),
      .statements = g_ptr_array_ref(document->statements),
      .problems = g_ptr_array_ref(document->problems),
      .refused = document->refused,
      .by_name = g_hash_table_ref(document->by_name),
      .line_starts = g_array_ref(document->line_starts),
  };
  return copy;
}

PxwDocument *pxw_document_ref(PxwDocument *document)
{
  return g_atomic_rc_box_acquire(document);
}

static void clear_document(gpointer data)
{
  PxwDocument *document = data;

  g_array_unref(document->line_starts);
  g_hash_table_unref(document->by_name);
  g_ptr_array_unref(document->problems);
  g_ptr_array_unref(document->statements);
  g_free(document->path);
  g_free(document->text);
}

void pxw_document_unref(PxwDocument *document)
{
  g_atomic_rc_box_release_full(document, clear_document);
}

const char *pxw_document_get_text(const PxwDocument *document)
{
  return document->text;
}

const char *pxw_document_get_path(const PxwDocument *document)
{
  return document->path;
}

const GPtrArray *pxw_document_get_statements(const PxwDocument *document)
{
  return document->statements;
}

const GPtrArray *pxw_document_get_problems(const PxwDocument *document)
{
  return document->problems;
}

const PxwProblem *pxw_document_get_refusal(const PxwDocument *document)
{
  return document->refused ? document->problems->pdata[0] : NULL;
}

const PxwStatement *pxw_document_find(const PxwDocument *document, const char *name)
{
  return g_hash_table_lookup(document->by_name, name);
}

/* Takes the character at `*at`. A byte that is not UTF-8 counts as one character. */
static gunichar take_character(const char **at)
{
  const gunichar replacement = 0xfffd;
  gunichar character = g_utf8_get_char_validated(*at, -1);

  if (!g_unichar_validate(character)) {
    (*at)++;
    return replacement;
  }
  *at = g_utf8_next_char(*at);
  return g_unichar_iscntrl(character) && character != '\t' ? replacement : character;
}

static const char *line_text(const PxwDocument *document, guint line)
{
  return document->text + g_array_index(document->line_starts, guint, line - 1);
}

void pxw_document_locate(const PxwDocument *document, guint offset, guint *line, guint *column)
{
  const char *target = document->text + offset;
  guint low = 1, high = document->line_starts->len;

  while (low < high) {
    guint middle = high - (high - low) / 2;
    if (line_text(document, middle) <= target)
      low = middle;
    else
      high = middle - 1;
  }
  *line = low;
  *column = 1;
  for (const char *at = line_text(document, low); at < target && *at; take_character(&at))
    (*column)++;
}

/* Adds to `marks` as many cells as `character` takes in a terminal. */
static void append_mark(GString *marks, gunichar character, char mark)
{
  guint cells = g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;

  for (guint i = 0; i < cells; i++)
    g_string_append_c(marks, character == '\t' && mark == ' ' ? '\t' : mark);
}

char *pxw_document_describe(const PxwDocument *document, PxwSpan span, const char *message)
{
  g_autofree char *file = g_filename_display_name(document->path ? document->path : _("untitled"));
  g_autoptr(GString) excerpt = g_string_new(NULL);
  g_autoptr(GString) marks = g_string_new(NULL);
  guint line, column;

  pxw_document_locate(document, span.start, &line, &column);
  const char *at = line_text(document, line);
  for (guint i = 1; *at && !pxw_newline_length(at) && i < column + EXCERPT_REACH; i++) {
    gboolean in_span = at < document->text + span.end;
    gunichar character = take_character(&at);

    if (i + EXCERPT_REACH < column)
      continue;
    g_string_append_unichar(excerpt, character);
    if (i < column || in_span)
      append_mark(marks, character, i < column ? ' ' : '^');
  }
  if (!g_str_has_suffix(marks->str, "^"))
    g_string_append_c(marks, '^');
  return g_strdup_printf("%s:%u:%u: %s\n  %s\n  %s", file, line, column, message, excerpt->str,
                         marks->str);
}

char *pxw_describe_in_text(const char *text, const char *path, PxwSpan span, const char *message)
{
  g_autoptr(GArray) line_starts = find_line_starts(text);
  const PxwDocument lines = {
      .text = (char *)text, .path = (char *)path, .line_starts = line_starts};
  return pxw_document_describe(&lines, span, message);
}
