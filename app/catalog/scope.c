#include "catalog/scope.h"

#include "catalog/binding.h"
#include "catalog/catalog.h"
#include "catalog/group.h"
#include "catalog/order.h"
#include "catalog/param-check.h"
#include "graph/function.h"
#include "graph/repeat.h"

#include <glib/gi18n-lib.h>

static void node_free(gpointer data)
{
  PxwNode *node = data;
  g_free((gpointer)node->inputs);
  g_free((gpointer)node->params);
  g_free(node);
}

void pxw_scope_clear(PxwScope *scope)
{
  g_clear_pointer(&scope->ordered, g_ptr_array_unref);
  g_free((gpointer)scope->results);
}

gboolean pxw_checker_is_unreadable(const PxwChecker *checker, const char *name)
{
  return checker->unreadable && g_hash_table_contains(checker->unreadable, name);
}

static void report_unknown_type(const PxwStatement *statement, PxwChecker *checker)
{
  PxwReporter *reporter = &checker->reporter;
  if (pxw_function_find(statement->type)) {
    pxw_report(reporter, statement->type_span,
               _("'%s' is a function of numbers, not a node. Write 'let %s = ...'."),
               statement->type, statement->name);
    return;
  }
  pxw_report(reporter, statement->type_span, _("Unknown node type '%s'."), statement->type);
  if (!pxw_reporter_wants_suggestion(reporter))
    return;

  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  g_autoptr(GList) groups = checker->groups ? g_hash_table_get_keys(checker->groups) : NULL;
  for (const GList *group = groups; group; group = group->next)
    g_ptr_array_add(candidates, group->data);
  g_autoptr(GPtrArray) own = g_ptr_array_new();
  if (checker->own)
    pxw_own_nodes_list(checker->own->nodes, own);
  for (guint i = 0; i < own->len; i++)
    g_ptr_array_add(candidates, ((PxwNodeType *)own->pdata[i])->name);
  for (const char *const *name = pxw_catalog_get_names(); *name; name++)
    g_ptr_array_add(candidates, (gpointer)*name);
  if (!pxw_report_nearest(reporter, statement->type, candidates))
    pxw_report_more(reporter, _("The editor's node search and 'pixweld nodes' list them all."));
}

static const PxwNodeType *find_type(const PxwStatement *statement, PxwChecker *checker)
{
  const PxwNodeType *type =
      checker->groups ? g_hash_table_lookup(checker->groups, statement->type) : NULL;
  if (type || pxw_own_nodes_use(checker->own, statement->type, statement->type_span,
                                &checker->reporter, &type))
    return type;
  type = pxw_catalog_find(statement->type);
  if (checker->own && pxw_is_code_placeholder(type))
    return pxw_own_nodes_embed(checker->own, statement, type, &checker->reporter);
  if (!type && !pxw_checker_is_unreadable(checker, statement->type))
    report_unknown_type(statement, checker);
  return type;
}

static gboolean can_repeat(const PxwNodeType *type)
{
  return type->kind != PXW_NODE_INPUT && type->kind != PXW_NODE_OUTPUT &&
         type->kind != PXW_NODE_REPEAT && type->kind != PXW_NODE_MEASURE;
}

/* Without a node to repeat, the statement stays a plain call, so that the editor can offer one. */
static void find_repeated(PxwNode *node, PxwChecker *checker)
{
  PxwStatement call = *node->statement;
  const PxwArgument *named = pxw_repeat_find_node(&call);
  const PxwExpr *callee = pxw_repeat_find_callee(&call);
  call.type = callee ? callee->text : NULL;
  call.type_span = named ? named->value->span : call.type_span;
  const PxwNodeType *type = call.type ? find_type(&call, checker) : NULL;
  if (type && can_repeat(type)) {
    node->repeat = node->type;
    node->type = type;
    node->callee = callee;
    return;
  }
  if (type || !call.type)
    pxw_report(&checker->reporter, call.type_span,
               _("Name a node or group to repeat, as in node=\"gaussian_blur\"."));
  node->broken = TRUE;
}

/* The name that gives a delay its picture, or NULL. The arguments are not bound yet. */
static const PxwExpr *find_delayed(const PxwStatement *delay)
{
  for (guint i = 0; i < delay->arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(delay->arguments, PxwArgument, i);
    if (argument->name ? g_str_equal(argument->name, "image") : i == 0)
      return argument->value->kind == PXW_EXPR_NAME ? argument->value : NULL;
  }
  return NULL;
}

/* Maps each delay among `statements` to the argument that gives it its picture. */
static GHashTable *list_delays(const GPtrArray *statements, const PxwNames *names)
{
  GHashTable *delays = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    const PxwNode *node = pxw_names_find(names, statement->name)->node;
    const PxwExpr *image =
        node->type && node->type->kind == PXW_NODE_DELAY ? find_delayed(statement) : NULL;
    if (image && !statement->bypass && !node->repeat)
      g_hash_table_insert(delays, (gpointer)statement, (gpointer)image);
  }
  return delays;
}

static gboolean declare(PxwNames *names, const PxwStatement *statement, PxwChecker *checker)
{
  PxwReporter *reporter = &checker->reporter;
  reporter->statement = statement->name;
  PxwSymbol *symbol = pxw_names_add(names, statement->name, statement->name_span,
                                    (PxwValue){PXW_VALUE_UNKNOWN}, reporter);
  if (!symbol)
    return FALSE;

  PxwNode *node = symbol->node = g_new0(PxwNode, 1);
  node->statement = statement;
  node->broken = !reporter->group && pxw_checker_is_unreadable(checker, statement->name);
  if (statement->kind == PXW_STATEMENT_NODE) {
    node->type = find_type(statement, checker);
    if (node->type && node->type->kind == PXW_NODE_REPEAT)
      find_repeated(node, checker);
    node->broken |= !node->type || pxw_is_code_placeholder(node->type);
  }
  return TRUE;
}

/* A statement that was not understood keeps its name, so that its users raise no more problems. */
static void declare_invalid(PxwNames *names, const PxwStatement *statement, PxwReporter *reporter)
{
  reporter->broken = TRUE;
  if (statement->name && !pxw_names_find(names, statement->name))
    pxw_names_add(names, statement->name, statement->name_span, (PxwValue){PXW_VALUE_UNKNOWN},
                  reporter)
        ->broken = TRUE;
}

void pxw_scope_declare(PxwScope *scope, PxwNames *names, const GPtrArray *statements,
                       PxwChecker *checker)
{
  g_autoptr(GPtrArray) declared = g_ptr_array_new();
  GPtrArray *others = g_ptr_array_new();
  for (guint i = 0; i < statements->len; i++) {
    PxwStatement *statement = statements->pdata[i];
    gboolean param = statement->kind == PXW_STATEMENT_PARAM;
    if ((param || statement->kind == PXW_STATEMENT_NODE || statement->kind == PXW_STATEMENT_LET) &&
        declare(names, statement, checker))
      g_ptr_array_add(param ? declared : others, statement);
  }
  g_ptr_array_extend_and_steal(declared, others);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_INVALID)
      declare_invalid(names, statement, &checker->reporter);
  }

  guint n_sound;
  g_autoptr(GHashTable) delays = list_delays(declared, names);
  g_autoptr(GPtrArray) ordered = pxw_order_values(declared, delays, &n_sound, &checker->reporter);
  scope->ordered = g_ptr_array_new_full(ordered->len, node_free);
  for (guint i = 0; i < ordered->len; i++) {
    const PxwStatement *statement = ordered->pdata[i];
    PxwNode *node = pxw_names_find(names, statement->name)->node;
    node->broken |= i >= n_sound;
    node->feedback = g_hash_table_contains(delays, statement);
    g_ptr_array_add(scope->ordered, node);
  }
}

static PxwValue check_param(const PxwStatement *statement, const PxwNames *names,
                            PxwReporter *reporter)
{
  const PxwNames only_params = {.outer = names};
  PxwValue value = pxw_type_expr(&only_params, statement->value, reporter);
  if (statement->has_range) {
    const PxwParam range = {
        .name = statement->name, .low = statement->low, .high = statement->high};
    pxw_check_range(&range, statement->value, reporter);
  }
  return value;
}

static void check_node(PxwNode *node, const PxwNames *names, PxwReporter *reporter)
{
  const PxwNodeType *type = node->type;
  /* Until its source can be read, nothing is known of the arguments that a `code` node takes. */
  g_autoptr(GPtrArray) unheard = pxw_is_code_placeholder(type) ? pxw_problems_new() : NULL;
  pxw_bind_node(node, names, unheard ? &(PxwReporter){.problems = unheard} : reporter);
  if (type->body && type->body->broken)
    reporter->broken = TRUE;
  if (reporter->group && (type->kind == PXW_NODE_INPUT || type->kind == PXW_NODE_OUTPUT ||
                          type->kind == PXW_NODE_MEASURE))
    pxw_report(reporter, node->statement->type_span,
               _("'%s' cannot stand inside a group. Use the group's arguments and 'return'."),
               type->name);
}

static void check_statement(PxwNode *node, const PxwNames *names, PxwChecker *checker)
{
  const PxwStatement *statement = node->statement;
  PxwSymbol *symbol = pxw_names_find(names, statement->name);
  PxwReporter reporter = checker->reporter;
  reporter.statement = statement->name;
  reporter.broken = node->broken;

  if (statement->kind == PXW_STATEMENT_PARAM)
    symbol->value = check_param(statement, names, &reporter);
  else if (statement->kind == PXW_STATEMENT_LET)
    symbol->value.kind = pxw_type_number(names, statement->value, &reporter).kind;
  else if (node->type)
    check_node(node, names, &reporter);

  node->broken = reporter.broken;
  checker->reporter.broken |= reporter.broken;
}

static void check_some(const PxwScope *scope, gboolean params, const PxwNames *names,
                       PxwChecker *checker)
{
  for (guint i = 0; i < scope->ordered->len; i++) {
    PxwNode *node = scope->ordered->pdata[i];
    if ((node->statement->kind == PXW_STATEMENT_PARAM) == params)
      check_statement(node, names, checker);
  }
}

void pxw_scope_check_params(const PxwScope *scope, const PxwNames *names, PxwChecker *checker)
{
  check_some(scope, TRUE, names, checker);
}

void pxw_scope_check_nodes(const PxwScope *scope, const PxwNames *names, PxwChecker *checker)
{
  check_some(scope, FALSE, names, checker);
}
