#include "graph/excerpt.h"

#include "graph/lexer.h"
#include "graph/literal.h"
#include "graph/names.h"
#include "graph/notes.h"
#include "graph/repeat.h"

#include <string.h>

GHashTable *pxw_rewrite_table_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static const char *look_up(GHashTable *table, const char *name)
{
  return table && name ? g_hash_table_lookup(table, name) : NULL;
}

char *pxw_format_position(double x, double y)
{
  g_autofree char *x_text = pxw_format_number(x);
  g_autofree char *y_text = pxw_format_number(y);

  return g_strdup_printf("@ %s, %s", x_text, y_text);
}

/* Comments cannot start before this: a line of a raw string may look like one. */
static guint find_previous_end(const GPtrArray *statements, guint offset)
{
  guint low = 0, high = statements ? statements->len : 0;

  while (low < high) {
    guint middle = low + (high - low) / 2;
    const PxwStatement *statement = statements->pdata[middle];
    if (statement->span.end <= offset)
      low = middle + 1;
    else if (statement->span.start < offset)
      return MAX(statement->span.start, find_previous_end(statement->body, offset));
    else
      high = middle;
  }
  return low > 0 ? ((const PxwStatement *)statements->pdata[low - 1])->span.end : 0;
}

PxwSpan pxw_excerpt_find_span(const PxwDocument *document, const PxwStatement *statement)
{
  const char *text = pxw_document_get_text(document);
  PxwSpan span = statement->span;
  guint limit = find_previous_end(pxw_document_get_statements(document), span.start);

  for (guint line = pxw_line_start(text, span.start); line > 0;) {
    line = pxw_previous_line(text, line);
    const char *first = pxw_skip_blanks(text + line);
    if (line < limit || *first != '#' || g_str_has_prefix(first, PXW_NOTE_MARKER))
      break;
    span.start = first - text;
  }
  if (*pxw_skip_blanks(text + span.end) == '#')
    span.end += strcspn(text + span.end, "\r\n");
  return span;
}

PxwSpan pxw_excerpt_find_body(const PxwDocument *document, const PxwStatement *group)
{
  const char *text = pxw_document_get_text(document);
  PxwToken token = pxw_token_scan(text, group->name_span.end);

  while (token.kind != PXW_TOKEN_END && !pxw_token_is(text, token, "{"))
    token = pxw_token_scan(text, token.span.end);
  return (PxwSpan){token.span.end, group->span.end - (text[group->span.end - 1] == '}')};
}

char *pxw_excerpt_span(const PxwDocument *document, PxwSpan span)
{
  return g_strndup(pxw_document_get_text(document) + span.start, span.end - span.start);
}

static PxwToken next_name(const char *text, guint offset)
{
  PxwToken token = pxw_token_scan(text, offset);

  while (token.kind != PXW_TOKEN_NAME)
    token = pxw_token_scan(text, token.span.end);
  return token;
}

void pxw_splicer_rewrite_references(PxwSplicer *splicer, const GPtrArray *references,
                                    GHashTable *names)
{
  const char *text = pxw_splicer_get_text(splicer);

  for (guint i = 0; i < references->len; i++) {
    const PxwExpr *reference = references->pdata[i];
    g_autofree char *spelling = pxw_reference_spell(reference);
    /* A reference's own span also covers any brackets around it. */
    PxwSpan span = next_name(text, reference->span.start).span;
    const char *replacement = look_up(names, spelling);

    if (replacement && reference->member)
      span.end = next_name(text, span.end).span.end;
    replacement = replacement ? replacement : look_up(names, reference->text);
    if (replacement)
      pxw_splicer_replace(splicer, span, replacement);
  }
}

gboolean pxw_statement_calls(const PxwStatement *statement, const char *type)
{
  const PxwExpr *repeated = pxw_repeat_find_callee(statement);

  for (guint i = 0; statement->body && i < statement->body->len; i++)
    if (pxw_statement_calls(statement->body->pdata[i], type))
      return TRUE;
  return g_strcmp0(statement->type, type) == 0 || (repeated && g_str_equal(repeated->text, type));
}

static void rewrite_calls(PxwSplicer *splicer, const PxwStatement *statement, GHashTable *groups)
{
  const PxwExpr *repeated = pxw_repeat_find_callee(statement);

  for (guint i = 0; statement->body && i < statement->body->len; i++)
    rewrite_calls(splicer, statement->body->pdata[i], groups);
  if (look_up(groups, statement->type))
    pxw_splicer_replace(splicer, statement->type_span, look_up(groups, statement->type));
  if (repeated && look_up(groups, repeated->text)) {
    g_autofree char *quoted = pxw_quote_string(look_up(groups, repeated->text));
    pxw_splicer_replace(splicer, repeated->span, quoted);
  }
}

void pxw_splicer_rewrite_statement(PxwSplicer *splicer, const PxwStatement *statement,
                                   const PxwRewrite *rewrite)
{
  g_autoptr(GPtrArray) references = g_ptr_array_new();
  const char *name = look_up(statement->body ? rewrite->groups : rewrite->names, statement->name);

  if (name)
    pxw_splicer_replace(splicer, statement->name_span, name);
  pxw_statement_collect_references(statement, references);
  pxw_splicer_rewrite_references(splicer, references, rewrite->names);
  rewrite_calls(splicer, statement, rewrite->groups);
  if (statement->has_position && (rewrite->dx != 0 || rewrite->dy != 0)) {
    g_autofree char *position =
        pxw_format_position(statement->x + rewrite->dx, statement->y + rewrite->dy);
    pxw_splicer_replace(splicer, statement->position_span, position);
  }
}

char *pxw_excerpt_statement(const PxwDocument *document, const PxwStatement *statement,
                            const PxwRewrite *rewrite, const char *indent)
{
  const char *text = pxw_document_get_text(document);
  PxwSplicer *splicer = pxw_splicer_new(document);
  PxwSpan span = pxw_excerpt_find_span(document, statement);

  pxw_splicer_insert(splicer, span.start, "%s", indent);
  for (guint line = pxw_next_line(text, span.start); line <= statement->span.start && text[line];
       line = pxw_next_line(text, line))
    pxw_splicer_replace(splicer, (PxwSpan){line, pxw_skip_blanks(text + line) - text}, indent);
  if (rewrite)
    pxw_splicer_rewrite_statement(splicer, statement, rewrite);
  return pxw_splicer_finish_span(splicer, span);
}

char *pxw_excerpt_value(const PxwDocument *document, const PxwExpr *value, GHashTable *names)
{
  PxwSplicer *splicer = pxw_splicer_new(document);
  g_autoptr(GPtrArray) references = g_ptr_array_new();

  pxw_value_collect_references(value, references);
  pxw_splicer_rewrite_references(splicer, references, names);
  return pxw_splicer_finish_span(splicer, value->span);
}
