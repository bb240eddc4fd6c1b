#include "catalog/override.h"

#include "catalog/param-check.h"
#include "graph/edit.h"
#include "graph/error.h"
#include "graph/literal.h"

#include <glib/gi18n-lib.h>

/* Failures are gathered as problems, to share their suggestions; they have no place in the file. */
static const PxwSpan nowhere;

static gboolean is_quoted(const char *text)
{
  g_autoptr(PxwExpr) expr = pxw_expr_parse_all(text, NULL);
  return expr && expr->kind == PXW_EXPR_STRING;
}

/* What was typed as .weld text, or NULL if it is not one value. */
static char *spell_value(const char *typed, PxwValueKind kind, PxwReporter *reporter)
{
  if (kind == PXW_VALUE_STRING && !is_quoted(typed))
    return pxw_quote_string(typed);

  g_autoptr(GError) error = NULL;
  g_autoptr(PxwExpr) expr = pxw_expr_parse_all(typed, &error);
  if (kind == PXW_VALUE_LIST && *typed != '[' && (!expr || expr->kind != PXW_EXPR_NAME)) {
    g_autofree char *list = g_strconcat("[", typed, "]", NULL);
    return spell_value(list, kind, reporter);
  }
  if (!expr) {
    pxw_report(reporter, nowhere, "%s", error->message);
    return NULL;
  }
  /* A comment after the value would swallow the rest of the statement. */
  return g_strndup(typed, expr->span.end);
}

static GPtrArray *list_statements(const PxwDocument *document, PxwStatementKind kind)
{
  GPtrArray *names = g_ptr_array_new();
  const GPtrArray *statements = pxw_document_get_statements(document);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == kind)
      g_ptr_array_add(names, statement->name);
  }
  return names;
}

/* Of a param's value, which may name another param, or lead into a cycle of them. */
static PxwValueKind find_kind(const PxwDocument *document, const PxwExpr *value)
{
  for (guint left = pxw_document_get_statements(document)->len; left > 0; left--) {
    gboolean is_name = value->kind == PXW_EXPR_NAME && !value->member;
    const PxwStatement *named = is_name ? pxw_document_find(document, value->text) : NULL;
    if (!named || !named->value)
      break;
    value = named->value;
  }
  if (value->kind == PXW_EXPR_STRING)
    return PXW_VALUE_STRING;
  return value->kind == PXW_EXPR_LIST ? PXW_VALUE_LIST : PXW_VALUE_NUMBER;
}

static PxwDocument *set_param(const PxwGraph *graph, const char *name, const char *typed,
                              PxwReporter *reporter)
{
  const PxwDocument *document = pxw_graph_get_document(graph);
  const PxwStatement *statement = pxw_document_find(document, name);
  if (pxw_graph_find_node(graph, name)) {
    pxw_report(reporter, nowhere, _("'%s' is a node. Name its parameter too: %s.PARAM=VALUE."),
               name, name);
    return NULL;
  }
  if (!statement || statement->kind != PXW_STATEMENT_PARAM) {
    g_autoptr(GPtrArray) names = list_statements(document, PXW_STATEMENT_PARAM);
    pxw_report(reporter, nowhere, _("The graph has no param '%s'."), name);
    pxw_report_candidates(reporter, name, names);
    return NULL;
  }

  PxwValueKind kind = find_kind(document, statement->value);
  g_autofree char *value = spell_value(typed, kind, reporter);
  return value ? pxw_edit_set_param(document, name, value) : NULL;
}

static const PxwParam *find_param(const GArray *params, const char *node, const char *name,
                                  PxwReporter *reporter)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < params->len; i++) {
    const PxwParam *param = &g_array_index(params, PxwParam, i);
    if (g_str_equal(param->name, name))
      return param;
    g_ptr_array_add(names, param->name);
  }
  pxw_report(reporter, nowhere, _("'%s' has no parameter '%s'."), node, name);
  pxw_report_candidates(reporter, name, names);
  return NULL;
}

static PxwDocument *set_argument(const PxwGraph *graph, const char *name, const char *member,
                                 const char *typed, PxwReporter *reporter)
{
  PxwDocument *document = pxw_graph_get_document(graph);
  const PxwNode *node = pxw_graph_find_node(graph, name);
  if (!node) {
    g_autoptr(GPtrArray) names = list_statements(document, PXW_STATEMENT_NODE);
    pxw_report(reporter, nowhere, _("The graph has no node '%s'."), name);
    pxw_report_nearest(reporter, name, names);
    return NULL;
  }
  if (!node->type)
    return pxw_document_ref(document);

  g_autoptr(GArray) params = pxw_node_list_params(node);
  const PxwParam *param = find_param(params, name, member, reporter);
  g_autofree char *value =
      param ? spell_value(typed, pxw_param_value_kind(param->type), reporter) : NULL;
  if (!value)
    return NULL;
  return pxw_edit_set_argument(document, name, member, pxw_node_find_position(node, member), value);
}

static PxwDocument *edit(const PxwGraph *graph, const char *setting, PxwReporter *reporter)
{
  const char *equals = strchr(setting, '=');
  if (!equals || equals == setting) {
    pxw_report(reporter, nowhere, _("Write PARAM=VALUE or NODE.PARAM=VALUE."));
    return NULL;
  }
  g_autofree char *name = g_strndup(setting, (gsize)(equals - setting));
  char *dot = strchr(name, '.');
  if (!dot)
    return set_param(graph, name, equals + 1, reporter);
  *dot = '\0';
  return set_argument(graph, name, dot + 1, equals + 1, reporter);
}

static char *identify(const PxwProblem *problem)
{
  return g_strconcat(problem->statement ? problem->statement : "", ":", problem->message, NULL);
}

static void report_new_problems(const PxwGraph *before, const PxwGraph *after,
                                PxwReporter *reporter)
{
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const GPtrArray *problems = pxw_graph_get_problems(before);
  for (guint i = 0; i < problems->len; i++)
    g_hash_table_add(known, identify(problems->pdata[i]));

  problems = pxw_graph_get_problems(after);
  for (guint i = 0; i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    if (!problem->in_other_file && g_hash_table_add(known, identify(problem)))
      pxw_report(reporter, nowhere, "%s", problem->message);
  }
}

/* A path on the command line is relative to the current folder, not to the graph. If `setting`,
 * which made `edited`, gave a table such a path, this is the setting with a full one; else NULL. */
static char *anchor_table_path(const PxwGraph *edited, const char *setting)
{
  const char *typed = strchr(setting, '=') + 1;
  g_autofree char *name = g_strndup(setting, strcspn(setting, ".="));
  g_autofree char *spelled = is_quoted(typed) ? g_strdup(typed) : pxw_quote_string(typed);
  g_autoptr(PxwExpr) given = pxw_expr_parse_all(spelled, NULL);
  const PxwStatement *statement = pxw_document_find(pxw_graph_get_document(edited), name);
  const GPtrArray *paths = pxw_graph_get_table_paths(edited);
  for (guint i = 0; statement && given && i < paths->len; i++) {
    const PxwExpr *path = paths->pdata[i];
    if (path->span.start >= statement->span.start && path->span.end <= statement->span.end &&
        g_str_equal(path->text, given->text) && !g_path_is_absolute(path->text)) {
      g_autofree char *full = g_canonicalize_filename(path->text, NULL);
      return g_strdup_printf("%.*s%s", (int)(typed - setting), setting, full);
    }
  }
  return NULL;
}

PxwGraph *pxw_override_set(PxwGraph *graph, const char *setting, GError **error)
{
  g_autoptr(GPtrArray) problems = pxw_problems_new();
  PxwReporter reporter = {.problems = problems};
  g_autoptr(PxwDocument) document = edit(graph, setting, &reporter);

  /* The name may stand in a line that could not be read, and that is the fault to report. */
  if (!document && pxw_document_get_problems(pxw_graph_get_document(graph))->len > 0)
    return pxw_graph_ref(graph);

  g_autoptr(PxwGraph) edited = document ? pxw_graph_new(document) : NULL;
  g_autofree char *anchored = edited ? anchor_table_path(edited, setting) : NULL;
  if (anchored)
    return pxw_override_set(graph, anchored, error);
  if (edited)
    report_new_problems(graph, edited, &reporter);
  if (problems->len == 0)
    return g_steal_pointer(&edited);

  g_autofree char *option = g_utf8_make_valid(setting, -1);
  g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE, "%s: %s", option,
              ((const PxwProblem *)problems->pdata[0])->message);
  return NULL;
}

PxwDocument *pxw_override_apply(PxwDocument *document, const char *const *settings, GError **error)
{
  if (!settings || !*settings)
    return pxw_document_ref(document);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  for (; *settings; settings++) {
    PxwGraph *edited = pxw_override_set(graph, *settings, error);
    if (!edited) {
      g_prefix_error(error, "--set ");
      return NULL;
    }
    pxw_graph_unref(graph);
    graph = edited;
  }
  return pxw_document_ref(pxw_graph_get_document(graph));
}

static gboolean is_set(const char *const *settings, const char *name, const char *member)
{
  g_autofree char *prefix = g_strconcat(name, member ? "." : "", member ? member : "", "=", NULL);
  for (; settings && *settings; settings++)
    if (g_str_has_prefix(*settings, prefix))
      return TRUE;
  return FALSE;
}

gboolean pxw_override_gives(const PxwGraph *graph, const PxwNode *node, const char *param,
                            const char *const *settings)
{
  const PxwExpr *expr = pxw_node_get_value(node, param);
  while (expr && expr->kind == PXW_EXPR_NAME) {
    if (is_set(settings, expr->text, NULL))
      return TRUE;
    const PxwStatement *statement = pxw_document_find(pxw_graph_get_document(graph), expr->text);
    expr = statement ? statement->value : NULL;
  }
  return is_set(settings, node->statement->name, param);
}
