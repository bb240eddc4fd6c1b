#include "graph/edit.h"

#include "graph/error.h"
#include "graph/excerpt.h"
#include "graph/lexer.h"
#include "graph/names.h"
#include "graph/repeat.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const PxwStatement *find_node(const PxwDocument *document, const char *name)
{
  const PxwStatement *statement = pxw_document_find(document, name);

  return statement && statement->kind == PXW_STATEMENT_NODE ? statement : NULL;
}

static const PxwArgument *argument_at(const PxwStatement *statement, guint index)
{
  return &g_array_index(statement->arguments, PxwArgument, index);
}

static const PxwArgument *find_argument(const PxwStatement *node, const char *name, guint position)
{
  for (guint i = 0; i < node->arguments->len; i++) {
    const PxwArgument *argument = argument_at(node, i);
    if (argument->name ? g_str_equal(argument->name, name) : i == position)
      return argument;
  }
  return NULL;
}

PxwDocument *pxw_edit_add_node(const PxwDocument *document, const char *type, double x, double y,
                               char **name)
{
  PxwSplicer *splicer = pxw_splicer_new(document);
  g_autoptr(GHashTable) used = pxw_document_list_used_names(document);
  const char *unique = pxw_name_claim(used, type);
  g_autofree char *position = pxw_format_position(x, y);
  g_autofree char *line = g_strdup_printf("%s = %s() %s", unique, type, position);

  pxw_splicer_append_line(splicer, line);
  if (name)
    *name = g_strdup(unique);
  return pxw_splicer_finish(splicer);
}

/* The arguments to take out of one node. */
typedef struct {
  const char *text;
  const PxwStatement *node;
  GHashTable *arguments; /* a set of PxwArgument */
  PxwArgumentNameFunc name_at;
  gpointer user_data;
} Removal;

static gboolean is_removed(const Removal *removal, guint index)
{
  return g_hash_table_contains(removal->arguments, argument_at(removal->node, index));
}

/* Names the positional arguments that would shift: all of them, or none if one has no name. */
static gboolean name_shifted_arguments(PxwSplicer *splicer, const Removal *removal)
{
  const PxwStatement *node = removal->node;
  g_autofree const char **names = g_new0(const char *, node->arguments->len);
  gboolean shifts = FALSE;

  for (guint i = 0; i < node->arguments->len && !argument_at(node, i)->name; i++) {
    if (is_removed(removal, i)) {
      shifts = TRUE;
    } else if (shifts) {
      names[i] = removal->name_at(node->name, i, removal->user_data);
      if (!names[i])
        return FALSE;
    }
  }
  for (guint i = 0; i < node->arguments->len; i++)
    if (names[i])
      pxw_splicer_insert(splicer, argument_at(node, i)->span.start, "%s=", names[i]);
  return TRUE;
}

/* The comma or the closing bracket after an argument. */
static PxwToken token_after(const char *text, const PxwArgument *argument)
{
  PxwToken token = pxw_token_scan(text, argument->span.end);

  while (token.kind == PXW_TOKEN_NEWLINE)
    token = pxw_token_scan(text, token.span.end);
  return token;
}

static gboolean has_comment(const char *text, PxwSpan span)
{
  return memchr(text + span.start, '#', span.end - span.start) != NULL;
}

static void remove_arguments(PxwSplicer *splicer, const Removal *removal)
{
  const char *text = removal->text;
  const PxwArgument *kept = NULL;

  if (!name_shifted_arguments(splicer, removal))
    return;

  for (guint i = 0; i < removal->node->arguments->len; i++) {
    const PxwArgument *argument = argument_at(removal->node, i);
    g_assert(argument);
    PxwToken after = token_after(text, argument);

    if (!is_removed(removal, i)) {
      kept = argument;
    } else if (!pxw_token_is(text, after, ",")) {
      /* The last argument goes with the comma before it. */
      PxwSpan tail = {kept ? kept->span.end : argument->span.start, argument->span.end};
      if (kept && has_comment(text, tail)) {
        pxw_splicer_replace(splicer, token_after(text, kept).span, "");
        pxw_splicer_erase(splicer, argument->span);
      } else {
        pxw_splicer_replace(splicer, tail, "");
      }
    } else if (has_comment(text, (PxwSpan){argument->span.end, after.span.start})) {
      pxw_splicer_erase(splicer, argument->span);
      pxw_splicer_erase(splicer, after.span);
    } else {
      pxw_splicer_erase(splicer, (PxwSpan){argument->span.start, after.span.end});
    }
  }
}

static gboolean refers_to_any(const PxwExpr *expr, GHashTable *names)
{
  for (guint i = 0; i < expr->n_operands; i++)
    if (refers_to_any(expr->operands[i], names))
      return TRUE;
  return expr->kind == PXW_EXPR_NAME && g_hash_table_contains(names, expr->text);
}

PxwDocument *pxw_edit_remove_nodes(const PxwDocument *document, const char *const *names,
                                   PxwArgumentNameFunc name_at, gpointer user_data)
{
  const GPtrArray *statements = pxw_document_get_statements(document);
  PxwSplicer *splicer = pxw_splicer_new(document);
  g_autoptr(GHashTable) removed = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) arguments = g_hash_table_new(NULL, NULL);
  Removal removal = {pxw_document_get_text(document), NULL, arguments, name_at, user_data};

  for (; *names; names++) {
    const PxwStatement *statement = pxw_document_find(document, *names);
    if (statement && g_hash_table_add(removed, statement->name))
      pxw_splicer_erase(splicer, statement->span);
  }
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *node = statements->pdata[i];

    if (node->kind != PXW_STATEMENT_NODE || g_hash_table_contains(removed, node->name))
      continue;
    const PxwExpr *callee = pxw_repeat_find_callee(node);
    for (guint j = 0; j < node->arguments->len; j++) {
      const PxwArgument *argument = argument_at(node, j);
      if (argument->value != callee && refers_to_any(argument->value, removed))
        g_hash_table_add(arguments, (gpointer)argument);
    }
    removal.node = node;
    remove_arguments(splicer, &removal);
  }
  return pxw_splicer_finish(splicer);
}

PxwDocument *pxw_edit_remove_argument(const PxwDocument *document, const char *node,
                                      const char *argument, guint position,
                                      PxwArgumentNameFunc name_at, gpointer user_data)
{
  PxwSplicer *splicer = pxw_splicer_new(document);
  const PxwStatement *statement = find_node(document, node);
  const PxwArgument *given = statement ? find_argument(statement, argument, position) : NULL;

  if (given) {
    g_autoptr(GHashTable) arguments = g_hash_table_new(NULL, NULL);
    Removal removal = {pxw_document_get_text(document), statement, arguments, name_at, user_data};

    g_hash_table_add(arguments, (gpointer)given);
    remove_arguments(splicer, &removal);
  }
  return pxw_splicer_finish(splicer);
}

/* Without the blanks around it, and without a comment that would swallow the rest of the line. */
static char *trim_value(const char *value, const PxwExpr *parsed)
{
  return g_strndup(value + parsed->span.start, parsed->span.end - parsed->span.start);
}

/* A wire that comes next in the signature is written without its name, as people do. */
static void append_argument(PxwSplicer *splicer, const PxwStatement *node, const char *name,
                            guint position, const char *value, gboolean is_wire)
{
  guint count = node->arguments->len;
  const PxwArgument *last = count ? argument_at(node, count - 1) : NULL;
  guint offset = last ? last->span.end : node->arguments_span.start + 1;
  const char *comma = last ? ", " : "";

  if (is_wire && position == count && !(last && last->name))
    pxw_splicer_insert(splicer, offset, "%s%s", comma, value);
  else
    pxw_splicer_insert(splicer, offset, "%s%s=%s", comma, name, value);
}

PxwDocument *pxw_edit_set_argument(const PxwDocument *document, const char *node,
                                   const char *argument, guint position, const char *value)
{
  PxwSplicer *splicer = pxw_splicer_new(document);
  const PxwStatement *statement = find_node(document, node);
  g_autoptr(PxwExpr) parsed = pxw_expr_parse_all(value, NULL);

  if (statement && parsed) {
    const PxwArgument *given = find_argument(statement, argument, position);
    g_autofree char *text = trim_value(value, parsed);
    gboolean is_wire = parsed->kind == PXW_EXPR_NAME && find_node(document, parsed->text);

    if (given)
      pxw_splicer_replace(splicer, given->value->span, text);
    else
      append_argument(splicer, statement, argument, position, text, is_wire);
  }
  return pxw_splicer_finish(splicer);
}

PxwDocument *pxw_edit_set_param(const PxwDocument *document, const char *name, const char *value)
{
  PxwSplicer *splicer = pxw_splicer_new(document);
  const PxwStatement *statement = pxw_document_find(document, name);
  g_autoptr(PxwExpr) parsed = pxw_expr_parse_all(value, NULL);

  if (statement && statement->value && parsed) {
    g_autofree char *text = trim_value(value, parsed);
    pxw_splicer_replace(splicer, statement->value->span, text);
  }
  return pxw_splicer_finish(splicer);
}

PxwPlacement pxw_statements_find_corner(const GPtrArray *statements)
{
  PxwPlacement corner = {NULL};

  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *node = statements->pdata[i];
    if (node->has_position)
      corner = (PxwPlacement){node->name, corner.node ? MIN(corner.x, node->x) : node->x,
                              corner.node ? MIN(corner.y, node->y) : node->y};
  }
  return corner;
}

PxwDocument *pxw_edit_move_all(const PxwDocument *document, const PxwPlacement *placements,
                               guint n_placements)
{
  PxwSplicer *splicer = pxw_splicer_new(document);

  for (guint i = 0; i < n_placements; i++) {
    const PxwPlacement *to = &placements[i];
    const PxwStatement *node = find_node(document, to->node);
    g_autofree char *position = pxw_format_position(to->x, to->y);

    if (node && !node->has_position)
      pxw_splicer_insert(splicer, node->span.end, " %s", position);
    else if (node && (node->x != to->x || node->y != to->y))
      pxw_splicer_replace(splicer, node->position_span, position);
  }
  return pxw_splicer_finish(splicer);
}

PxwDocument *pxw_edit_move(const PxwDocument *document, const char *node, double x, double y)
{
  return pxw_edit_move_all(document, &(PxwPlacement){node, x, y}, 1);
}

PxwDocument *pxw_edit_set_bypass(const PxwDocument *document, const char *const *nodes,
                                 gboolean bypass)
{
  PxwSplicer *splicer = pxw_splicer_new(document);

  for (; *nodes; nodes++) {
    const PxwStatement *statement = find_node(document, *nodes);
    if (statement && bypass && !statement->bypass) {
      pxw_splicer_insert(splicer, statement->arguments_span.end, " bypass");
    } else if (statement && !bypass && statement->bypass) {
      PxwSpan span = statement->bypass_span;
      span.start -= pxw_document_get_text(document)[span.start - 1] == ' ';
      pxw_splicer_replace(splicer, span, "");
    }
  }
  return pxw_splicer_finish(splicer);
}

/* Whether a group has a `name` of its own, which would hide a renamed param from it. */
static gboolean is_hidden_in_group(const PxwDocument *document, const char *name)
{
  const GPtrArray *statements = pxw_document_get_statements(document);

  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->body && pxw_group_defines(statement, name))
      return TRUE;
  }
  return FALSE;
}

static gboolean check_new_name(const PxwDocument *document, const char *name, gboolean is_param,
                               GError **error)
{
  g_autoptr(PxwExpr) parsed = pxw_expr_parse_all(name, NULL);
  g_autoptr(GHashTable) used = pxw_document_list_used_names(document);

  if (!parsed || parsed->kind != PXW_EXPR_NAME || !g_str_equal(parsed->text, name))
    g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
                _("'%s' cannot be a name. Use the letters A to Z, digits and underscores, and "
                  "start with a letter."),
                name);
  else if (g_hash_table_contains(used, name) || (is_param && is_hidden_in_group(document, name)))
    g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
                _("The name '%s' is already in use. Choose another."), name);
  else
    return TRUE;
  return FALSE;
}

PxwDocument *pxw_edit_rename(const PxwDocument *document, const char *name, const char *new_name,
                             GError **error)
{
  const PxwStatement *statement = pxw_document_find(document, name);
  gboolean is_param = statement && statement->kind == PXW_STATEMENT_PARAM;

  if (!g_str_equal(name, new_name) && !check_new_name(document, new_name, is_param, error))
    return NULL;

  PxwSplicer *splicer = pxw_splicer_new(document);
  if (statement) {
    g_autoptr(GPtrArray) references = pxw_document_list_references(document);
    g_autoptr(GHashTable) names = pxw_rewrite_table_new();

    g_hash_table_insert(names, g_strdup(name), g_strdup(new_name));
    pxw_splicer_replace(splicer, statement->name_span, new_name);
    pxw_splicer_rewrite_references(splicer, references, names);
  }
  return pxw_splicer_finish(splicer);
}

PxwDocument *pxw_edit_rename_group(const PxwDocument *document, const char *name,
                                   const char *new_name)
{
  const GPtrArray *statements = pxw_document_get_statements(document);
  PxwSplicer *splicer = pxw_splicer_new(document);
  g_autoptr(GHashTable) groups = pxw_rewrite_table_new();

  g_hash_table_insert(groups, g_strdup(name), g_strdup(new_name));
  for (guint i = 0; i < statements->len; i++)
    pxw_splicer_rewrite_statement(splicer, statements->pdata[i], &(PxwRewrite){.groups = groups});
  return pxw_splicer_finish(splicer);
}
