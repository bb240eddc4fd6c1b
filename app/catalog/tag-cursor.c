#include "catalog/tag-cursor.h"

#include <glib/gi18n-lib.h>

static const char *skip_space(PxwTagCursor *cursor)
{
  cursor->offset += (guint)strspn(cursor->text + cursor->offset, " \t");
  return cursor->text + cursor->offset;
}

static PxwSpan here(const PxwTagCursor *cursor)
{
  return (PxwSpan){cursor->base + cursor->offset, cursor->base + cursor->offset};
}

gboolean pxw_tag_fail(PxwTagCursor *cursor, PxwSpan span)
{
  pxw_report(cursor->header->reporter, span, _("This tag is written: %s"), cursor->usage);
  return FALSE;
}

gboolean pxw_tag_at_end(PxwTagCursor *cursor)
{
  return *skip_space(cursor) == '\0';
}

gboolean pxw_tag_accept(PxwTagCursor *cursor, char symbol)
{
  if (*skip_space(cursor) != symbol)
    return FALSE;
  cursor->offset++;
  return TRUE;
}

gboolean pxw_tag_expect(PxwTagCursor *cursor, char symbol)
{
  return pxw_tag_accept(cursor, symbol) || pxw_tag_fail(cursor, here(cursor));
}

gboolean pxw_tag_expect_end(PxwTagCursor *cursor)
{
  return pxw_tag_at_end(cursor) || pxw_tag_fail(cursor, here(cursor));
}

char *pxw_tag_read_name(PxwTagCursor *cursor)
{
  const char *start = skip_space(cursor);
  guint length = 0;
  while (g_ascii_isalnum(start[length]) || start[length] == '_')
    length++;
  cursor->last = here(cursor);
  if (length == 0 || g_ascii_isdigit(*start)) {
    pxw_tag_fail(cursor, cursor->last);
    return NULL;
  }
  cursor->offset += length;
  cursor->last.end += length;
  return g_strndup(start, length);
}

static void shift_spans(PxwExpr *expr, guint distance)
{
  expr->span.start += distance;
  expr->span.end += distance;
  for (guint i = 0; i < expr->n_operands; i++)
    shift_spans(expr->operands[i], distance);
}

PxwExpr *pxw_tag_read_expr(PxwTagCursor *cursor)
{
  if (pxw_tag_at_end(cursor)) {
    pxw_tag_fail(cursor, here(cursor));
    return NULL;
  }
  g_autoptr(GError) error = NULL;
  cursor->last = here(cursor);
  PxwExpr *expr = pxw_expr_parse(cursor->text, &cursor->offset, &error);
  if (!expr) {
    pxw_report(cursor->header->reporter, here(cursor), "%s", error->message);
    return NULL;
  }
  cursor->last.end = here(cursor).end;
  shift_spans(expr, cursor->base);
  return expr;
}

int pxw_tag_read_word(PxwTagCursor *cursor, const char *const *words)
{
  g_autofree char *word = pxw_tag_read_name(cursor);
  if (!word)
    return -1;
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  for (int i = 0; words[i]; i++) {
    if (g_str_equal(words[i], word))
      return i;
    g_ptr_array_add(candidates, (gpointer)words[i]);
  }
  pxw_report(cursor->header->reporter, cursor->last, _("This tag has no word '%s'."), word);
  pxw_report_candidates(cursor->header->reporter, word, candidates);
  return -1;
}
