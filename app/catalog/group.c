#include "catalog/group.h"

#include "catalog/node-type-private.h"
#include "catalog/signature.h"
#include "catalog/table-files.h"
#include "graph/text.h"

#include <glib/gi18n-lib.h>

/* Lets the compiler expand groups by recursion. */
#define MAX_DEPTH 64

void pxw_group_body_free(PxwGroupBody *body)
{
  pxw_scope_clear(&body->scope);
  pxw_names_clear(&body->names);
  g_ptr_array_unref(body->uses);
  g_clear_pointer(&body->files, pxw_table_files_free);
  g_free(body);
}

PxwNodeType *pxw_group_new(PxwDocument *document, const PxwStatement *statement)
{
  const char *path = pxw_document_get_path(document);
  PxwNodeType *type = pxw_node_type_new(statement->name, path ? path : "");
  type->kind = PXW_NODE_GROUP;
  type->document = pxw_document_ref(document);
  type->group = statement;
  type->body = g_new0(PxwGroupBody, 1);
  type->body->scope.document = document;
  type->body->uses = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  return type;
}

static PxwReporter *begin(const PxwNodeType *type, PxwChecker *checker)
{
  checker->reporter = (PxwReporter){.problems = checker->reporter.problems,
                                    .group = type->name,
                                    .broken = type->body->broken,
                                    .files = checker->reporter.files};
  return &checker->reporter;
}

static void finish(PxwNodeType *type, PxwChecker *checker)
{
  type->body->broken = checker->reporter.broken;
  checker->reporter.group = NULL;
}

/* The ## lines directly above the group. Tags count across blank lines too. */
static PxwSpan find_header(const char *text, const PxwStatement *group)
{
  guint line = pxw_line_start(text, group->span.start);
  PxwSpan header = {line, line};
  gboolean has_gap = FALSE, has_tag = FALSE;
  while (line > 0) {
    line = pxw_previous_line(text, line);
    const char *rest = pxw_header_skip_marker(text + line, "##");
    if (!rest && !pxw_newline_length(pxw_skip_blanks(text + line)))
      break;
    has_gap |= !rest;
    has_tag |= rest && has_gap && *pxw_skip_blanks(rest) == '@';
    if (rest && (!has_gap || has_tag))
      header.start = line;
  }
  return header;
}

static void add_param(PxwNodeType *type, const PxwArgument *argument, PxwHeader *header)
{
  PxwGroupBody *body = type->body;
  PxwParamDeclaration declaration = {
      .name = argument->name, .span = argument->span, .fallback = argument->value};
  PxwSymbol *symbol = pxw_signature_add_param(header, &body->names, &declaration);
  if (symbol) {
    symbol->value.uses = g_ptr_array_new();
    g_ptr_array_add(body->uses, symbol->value.uses);
  }
}

static void add_result(PxwNodeType *type, const PxwArgument *result, PxwReporter *reporter)
{
  const char *name = result->name ? result->name : "image";
  if (pxw_node_type_find_output(type, name) >= 0) {
    pxw_report(reporter, result->span,
               _("The group already has an output '%s'. Name this one, as in 'return a, mask=b'."),
               name);
    return;
  }
  type->body->scope.results[type->outputs->len] = result->value;
  pxw_node_type_add_output(type, name);
}

static const PxwStatement *find_return(const PxwStatement *group, PxwReporter *reporter)
{
  const PxwStatement *found = NULL;
  gboolean all_read = TRUE;
  for (guint i = 0; i < group->body->len; i++) {
    const PxwStatement *statement = group->body->pdata[i];
    all_read &= statement->kind != PXW_STATEMENT_INVALID;
    if (statement->kind != PXW_STATEMENT_RETURN)
      continue;
    if (found)
      pxw_report(reporter, statement->span,
                 _("A group has one 'return'. Join them, as in 'return a, mask=b'."));
    else
      found = statement;
  }
  if (!found && all_read)
    pxw_report(reporter, group->name_span,
               _("The group '%s' gives nothing. End it with 'return' and the name of a node."),
               group->name);
  return found;
}

static void read_outputs(PxwNodeType *type, PxwReporter *reporter)
{
  const PxwStatement *statement = find_return(type->group, reporter);
  if (!statement)
    return;
  GArray *results = statement->arguments;
  type->body->scope.results = g_new0(const PxwExpr *, results->len);
  for (guint i = 0; i < results->len; i++)
    add_result(type, &g_array_index(results, PxwArgument, i), reporter);
}

void pxw_group_read_signature(PxwNodeType *type, const PxwNames *top_level, PxwChecker *checker)
{
  type->body->broken |= pxw_checker_is_unreadable(checker, type->name);
  type->body->names.outer = top_level;
  PxwReporter *reporter = begin(type, checker);
  const char *text = pxw_document_get_text(type->document);
  g_autoptr(PxwHeader) header =
      pxw_header_read(type, text, find_header(text, type->group), "##", reporter);

  GArray *arguments = type->group->arguments;
  for (guint i = 0; i < arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(arguments, PxwArgument, i);
    if (!argument->value)
      pxw_signature_add_input(header, &type->body->names, argument->name, argument->span, TRUE);
  }
  for (guint i = 0; i < arguments->len; i++)
    if (g_array_index(arguments, PxwArgument, i).value)
      add_param(type, &g_array_index(arguments, PxwArgument, i), header);
  pxw_signature_check_tags(header);
  if (type->reach_x && type->reach_y) {
    pxw_type_number(&type->body->names, type->reach_x, reporter);
    pxw_type_number(&type->body->names, type->reach_y, reporter);
  }

  read_outputs(type, reporter);
  finish(type, checker);
}

static void check_results(PxwNodeType *type, PxwReporter *reporter)
{
  for (guint i = 0; i < type->outputs->len; i++) {
    const PxwExpr *result = type->body->scope.results[i];
    PxwValueKind kind = pxw_type_expr(&type->body->names, result, reporter).kind;
    g_array_index(type->outputs, PxwOutput, i).number =
        kind == PXW_VALUE_NUMBER || kind == PXW_VALUE_BOOLEAN;
    if (kind == PXW_VALUE_STRING || kind == PXW_VALUE_LIST)
      pxw_report(reporter, result->span, _("A group gives images and numbers, not %s."),
                 pxw_value_kind_describe(kind));
  }
}

static void check_depth(PxwNodeType *type, PxwReporter *reporter)
{
  PxwGroupBody *body = type->body;
  body->depth = 1;
  for (guint i = 0; i < body->scope.ordered->len; i++) {
    const PxwNode *node = body->scope.ordered->pdata[i];
    if (node->type && node->type->body)
      body->depth = MAX(body->depth, node->type->body->depth + 1);
  }
  if (body->depth > MAX_DEPTH && !reporter->broken)
    pxw_report(reporter, type->group->name_span,
               _("Groups are nested more than %d deep in '%s'. Merge some of them."), MAX_DEPTH,
               type->name);
}

static double count_opened(const PxwNode *node)
{
  if (!node->type || node->statement->bypass)
    return 1;
  double inside = node->type->body ? node->type->body->scope.n_opened : 0;
  if (!node->repeat)
    return 1 + inside;
  gboolean known = node->times && node->times->kind == PXW_EXPR_NUMBER;
  return 1 + (known ? node->times->number * (1 + inside) : 0);
}

void pxw_group_check_body(PxwNodeType *type, PxwChecker *checker)
{
  PxwGroupBody *body = type->body;
  PxwReporter *reporter = begin(type, checker);
  pxw_scope_declare(&body->scope, &body->names, type->group->body, checker);
  pxw_scope_check_nodes(&body->scope, &body->names, checker);
  reporter->statement = NULL;
  check_results(type, reporter);
  check_depth(type, reporter);
  for (guint i = 0; i < body->scope.ordered->len; i++)
    body->scope.n_opened += count_opened(body->scope.ordered->pdata[i]);
  finish(type, checker);
}

static PxwNodeType *read_only_group(PxwDocument *document, const PxwOwnView *own,
                                    GPtrArray *problems)
{
  const GPtrArray *statements = pxw_document_get_statements(document);
  const PxwStatement *first = statements->len == 1 ? statements->pdata[0] : NULL;
  PxwChecker checker = {.reporter.problems = problems, .own = own};
  if (!first || first->kind != PXW_STATEMENT_GROUP) {
    pxw_report(&checker.reporter, (PxwSpan){0, 0},
               _("A node file in .weld form holds one group and nothing else."));
    return NULL;
  }
  PxwNodeType *type = pxw_group_new(document, first);
  checker.reporter.files = type->body->files = pxw_table_files_new_for_node_file(document);
  pxw_group_read_signature(type, NULL, &checker);
  pxw_group_check_body(type, &checker);
  return type;
}

PxwNodeType *pxw_group_file_parse(const char *text, const char *label, GError **error)
{
  g_autoptr(PxwDocument) document = pxw_document_parse(text, label);
  return pxw_group_file_read(document, NULL, error);
}

PxwNodeType *pxw_group_file_read(PxwDocument *document, const PxwOwnView *own, GError **error)
{
  if (!pxw_problems_check(pxw_document_get_problems(document), document, error))
    return NULL;
  g_autoptr(GPtrArray) problems = pxw_problems_new();
  g_autoptr(PxwNodeType) type = read_only_group(document, own, problems);
  return pxw_problems_check(problems, document, error) ? g_steal_pointer(&type) : NULL;
}
