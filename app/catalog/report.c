#include "catalog/report.h"

#include "graph/error.h"
#include "graph/suggest.h"

#include <glib/gi18n-lib.h>

#define MAX_SUGGESTIONS 32

gboolean pxw_problems_check(const GPtrArray *problems, const PxwDocument *document, GError **error)
{
  if (problems->len == 0)
    return TRUE;
  const PxwProblem *first = problems->pdata[0];
  g_autofree char *message = first->placed
                                 ? g_strdup(first->message)
                                 : pxw_document_describe(document, first->span, first->message);
  g_set_error_literal(error, PXW_ERROR, first->in_other_file ? PXW_ERROR_FILE : PXW_ERROR_GRAPH,
                      message);
  return FALSE;
}

PxwProblem *pxw_report(PxwReporter *reporter, PxwSpan span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  const char *statement = reporter->group ? reporter->group : reporter->statement;
  reporter->broken = TRUE;
  return pxw_problems_add(reporter->problems, span, statement, message);
}

gboolean pxw_report_decimal_comma(PxwReporter *reporter, const PxwExpr *left, const PxwExpr *right)
{
  const PxwExpr *last = left;
  while (pxw_expr_is_operator(last))
    last = last->operands[last->n_operands - 1];
  if (last->kind != PXW_EXPR_NUMBER || right->kind != PXW_EXPR_NUMBER ||
      left->span.end + 1 != right->span.start)
    return FALSE;
  pxw_report_more(reporter, _("This may be a decimal comma. Numbers use a point, as in 1.5."));
  return TRUE;
}

gboolean pxw_reporter_wants_suggestion(const PxwReporter *reporter)
{
  return reporter->problems->len <= MAX_SUGGESTIONS;
}

static void extend_last_message(PxwReporter *reporter, const char *separator, const char *more)
{
  PxwProblem *problem = reporter->problems->pdata[reporter->problems->len - 1];
  g_autofree char *before = problem->message;
  problem->message = g_strconcat(before, separator, more, NULL);
}

void pxw_report_more(PxwReporter *reporter, const char *sentence)
{
  extend_last_message(reporter, " ", sentence);
}

static const char **terminated_copy(const GPtrArray *names)
{
  const char **copy = g_new0(const char *, names->len + 1);
  for (guint i = 0; i < names->len; i++)
    copy[i] = names->pdata[i];
  return copy;
}

gboolean pxw_report_nearest(PxwReporter *reporter, const char *name, GPtrArray *candidates)
{
  g_autofree const char **names = terminated_copy(candidates);
  g_autofree char *suggestion = pxw_suggest(name, names);
  extend_last_message(reporter, "", suggestion);
  return *suggestion != '\0';
}

void pxw_report_candidates(PxwReporter *reporter, const char *name, GPtrArray *candidates)
{
  if (candidates->len == 0 || pxw_report_nearest(reporter, name, candidates))
    return;
  g_autofree const char **names = terminated_copy(candidates);
  g_autofree char *list = g_strjoinv(", ", (char **)names);
  g_autofree char *sentence = g_strdup_printf(_("Use one of: %s."), list);
  pxw_report_more(reporter, sentence);
}
