/* Enters a group, or puts its body in the place of a call. */
#include "model/groups.h"

#include <glib/gi18n.h>
#include <math.h>

#include "graph/excerpt.h"
#include "graph/literal.h"
#include "graph/names.h"
#include "model/commands.h"

/* Takes `refusal`, which may be NULL. */
static gboolean refuse(PxwWorkspace *workspace, char *refusal)
{
  g_autofree char *message = refusal;
  if (message)
    pxw_workspace_tell(workspace, message);
  return message != NULL;
}

static gboolean is_in_graph(const PxwGraph *graph, const PxwNodeType *type)
{
  return type->document == pxw_graph_get_document(graph);
}

/* Why the body of what `node` calls would not mean the same in the graph's own text, or NULL. */
static char *refuse_opening(const PxwGraph *graph, const char *name)
{
  const PxwNode *node = pxw_graph_find_node(graph, name);
  if (!node || !node->type || node->type->kind != PXW_NODE_GROUP)
    return g_strdup_printf(_("“%s” is not made of other nodes"), name);

  const GPtrArray *body = pxw_graph_get_group_scope(graph, node->type)->ordered;
  for (guint i = 0; !is_in_graph(graph, node->type) && i < body->len; i++) {
    const PxwNodeType *called = ((const PxwNode *)body->pdata[i])->type;
    if (called && !called->host && pxw_graph_find_type(graph, called->name) != called)
      return g_strdup_printf(_("“%s” needs the node “%s”, which this graph replaces by its own"),
                             name, called->name);
  }
  return NULL;
}

/* Returns the name of the copy, or NULL. */
static char *copy_into_graph(PxwWorkspace *workspace, const PxwNode *node)
{
  g_autoptr(GHashTable) types = pxw_outline_list_type_names(pxw_workspace_get_graph(workspace));
  g_autoptr(GHashTable) groups = pxw_rewrite_table_new();
  g_autofree char *wish = g_strconcat("my_", node->type->name, NULL);
  const char *name = pxw_name_claim(types, wish);
  const PxwRewrite rewrite = {.groups = groups};
  PxwSplicer *splicer = pxw_splicer_new(pxw_workspace_get_document(workspace));

  g_hash_table_insert(groups, g_strdup(node->type->name), g_strdup(name));
  g_autofree char *text =
      pxw_excerpt_statement(node->type->document, node->type->group, &rewrite, "");
  g_autofree char *message = g_strdup_printf(_("“%s” now uses a copy of “%s” that you can edit"),
                                             node->statement->name, node->type->name);
  pxw_splicer_rewrite_statement(splicer, node->statement, &rewrite);
  pxw_splicer_append_line(splicer, text);
  if (!pxw_command_apply_if_sound(workspace, pxw_splicer_finish(splicer),
                                  _("This node cannot be copied into the graph.")))
    return NULL;
  pxw_workspace_tell(workspace, message);
  return g_strdup(name);
}

gboolean pxw_groups_enter(PxwWorkspace *workspace, const char *node)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  if (refuse(workspace, refuse_opening(graph, node)))
    return FALSE;

  const PxwNode *call = pxw_graph_find_node(graph, node);
  g_autofree char *group = is_in_graph(graph, call->type) ? g_strdup(call->type->name)
                                                          : copy_into_graph(workspace, call);
  if (group)
    pxw_workspace_enter(workspace, group);
  return group != NULL;
}

typedef struct {
  PxwGraph *graph;
  const PxwNode *call;
  GHashTable *used;
  GHashTable *inside; /* the group's names -> what they become */
  GString *text;
} Dissolving;

static char *refuse_dissolving(const PxwNode *call)
{
  const char *name = call->statement->name;
  if (call->repeat || call->statement->bypass)
    return g_strdup_printf(_("“%s” cannot be ungrouped while it is bypassed or repeated"), name);
  for (guint i = 0; i < call->type->inputs->len; i++)
    if (!call->inputs[i])
      return g_strdup_printf(_("Wire the input “%s” of “%s” before you ungroup it"),
                             g_array_index(call->type->inputs, PxwInput, i).name, name);
  if (call->broken)
    return g_strdup_printf(_("Mend the problems of “%s” before you ungroup it"), name);
  return NULL;
}

/* What a call does to a computed number: it is clamped, and rounded for an integer. */
static char *confine(const PxwParam *param, const char *value)
{
  g_autofree char *low = pxw_format_number(param->low);
  g_autofree char *high = pxw_format_number(param->high);
  g_autofree char *clamped = isfinite(param->low) || isfinite(param->high)
                                 ? g_strdup_printf("clamp(%s, %s, %s)", value, low, high)
                                 : g_strdup(value);
  return param->type == PXW_PARAM_INT ? g_strdup_printf("round(%s)", clamped) : g_strdup(clamped);
}

static gboolean has_member_read(const PxwStatement *group, const char *name)
{
  g_autoptr(GPtrArray) references = g_ptr_array_new();
  for (guint i = 0; i < group->body->len; i++)
    pxw_statement_collect_references(group->body->pdata[i], references);
  for (guint i = 0; i < references->len; i++) {
    const PxwExpr *reference = references->pdata[i];
    if (reference->member && g_str_equal(reference->text, name))
      return TRUE;
  }
  return FALSE;
}

/* A literal or a name can stand wherever the parameter did. Anything else gets a statement. */
static char *bind_value(Dissolving *self, const PxwParam *param, const PxwExpr *value,
                        const char *text)
{
  gboolean computed = value->kind == PXW_EXPR_NAME || value->kind == PXW_EXPR_CALL;
  gboolean number = param->type == PXW_PARAM_FLOAT || param->type == PXW_PARAM_INT;
  g_autofree char *confined = computed && number ? confine(param, text) : g_strdup(text);
  gboolean measured =
      value->kind == PXW_EXPR_LIST && has_member_read(self->call->type->group, param->name);

  if (!measured && value->kind != PXW_EXPR_CALL && g_str_equal(confined, text))
    return g_strdup(text);
  const char *name = pxw_name_claim(self->used, param->name);
  g_string_append_printf(self->text, "%s %s = %s\n", measured ? "param" : "let", name, confined);
  return g_strdup(name);
}

static void bind_arguments(Dissolving *self)
{
  const PxwDocument *document = pxw_graph_get_document(self->graph);
  const PxwNodeType *type = self->call->type;

  for (guint i = 0; i < type->inputs->len; i++)
    g_hash_table_insert(self->inside, g_strdup(g_array_index(type->inputs, PxwInput, i).name),
                        pxw_reference_spell(self->call->inputs[i]));
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    const PxwExpr *given = self->call->params[i];
    g_autofree char *text = given
                                ? pxw_excerpt_span(document, given->span)
                                : pxw_excerpt_value(type->document, param->fallback, self->inside);
    g_hash_table_insert(self->inside, g_strdup(param->name),
                        bind_value(self, param, given ? given : param->fallback, text));
  }
}

/* Adds the names of the new nodes to `added`. */
static void write_body(Dissolving *self, double x, double y, GPtrArray *added)
{
  const PxwNodeType *type = self->call->type;
  const GPtrArray *body = type->group->body;
  PxwPlacement corner = pxw_statements_find_corner(body);
  const PxwRewrite rewrite = {self->inside, NULL, round(x - corner.x), round(y - corner.y)};

  for (guint i = 0; i < body->len; i++) {
    const PxwStatement *statement = body->pdata[i];
    if (!statement->name)
      continue;
    const char *name = pxw_name_claim(self->used, statement->name);
    g_hash_table_insert(self->inside, g_strdup(statement->name), g_strdup(name));
    g_ptr_array_add(added, (gpointer)name);
  }
  for (guint i = 0; i < body->len; i++) {
    g_autofree char *lines = pxw_excerpt_statement(type->document, body->pdata[i], &rewrite, "");
    if (((const PxwStatement *)body->pdata[i])->name)
      g_string_append_printf(self->text, "%s\n", lines);
  }
}

/* Leads those who read the call to what the group returned. */
static void redirect_readers(Dissolving *self, PxwSplicer *splicer)
{
  const PxwNodeType *type = self->call->type;
  const PxwScope *scope = pxw_graph_get_group_scope(self->graph, type);
  const char *call = self->call->statement->name;
  const GPtrArray *statements = pxw_document_get_statements(pxw_graph_get_document(self->graph));
  g_autoptr(GPtrArray) references = g_ptr_array_new();
  g_autoptr(GHashTable) outside = pxw_rewrite_table_new();

  for (guint i = 0; i < type->outputs->len; i++) {
    g_autofree char *value = pxw_excerpt_value(type->document, scope->results[i], self->inside);
    g_autofree char *closed =
        g_strdup_printf(pxw_expr_is_operator(scope->results[i]) ? "(%s)" : "%s", value);
    const char *port = g_array_index(type->outputs, PxwOutput, i).name;
    g_hash_table_insert(outside, g_strjoin(".", call, port, NULL), g_strdup(closed));
    if (i == 0)
      g_hash_table_insert(outside, g_strdup(call), g_strdup(closed));
  }
  for (guint i = 0; i < statements->len; i++)
    if (statements->pdata[i] != self->call->statement)
      pxw_statement_collect_references(statements->pdata[i], references);
  pxw_splicer_rewrite_references(splicer, references, outside);
}

static void remove_group_if_unused(const Dissolving *self, PxwSplicer *splicer)
{
  const PxwDocument *document = pxw_graph_get_document(self->graph);
  const GPtrArray *statements = pxw_document_get_statements(document);
  const PxwNodeType *type = self->call->type;

  for (guint i = 0; i < statements->len; i++)
    if (statements->pdata[i] != self->call->statement &&
        pxw_statement_calls(statements->pdata[i], type->name))
      return;
  if (is_in_graph(self->graph, type))
    pxw_splicer_erase(splicer, pxw_excerpt_find_span(document, type->group));
}

gboolean pxw_groups_dissolve(PxwWorkspace *workspace, const char *node, double x, double y)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  if (refuse(workspace, refuse_opening(graph, node)) ||
      refuse(workspace, refuse_dissolving(pxw_graph_find_node(graph, node))))
    return FALSE;

  g_autoptr(GHashTable) used = pxw_document_list_used_names(pxw_graph_get_document(graph));
  g_autoptr(GHashTable) inside = pxw_rewrite_table_new();
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GPtrArray) added = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  Dissolving self = {graph, pxw_graph_find_node(graph, node), used, inside, text};
  PxwSplicer *splicer = pxw_splicer_new(pxw_graph_get_document(graph));

  bind_arguments(&self);
  write_body(&self, x, y, added);
  redirect_readers(&self, splicer);
  remove_group_if_unused(&self, splicer);
  pxw_splicer_replace_lines(splicer, self.call->statement->span, g_strchomp(text->str));
  if (!pxw_command_apply_if_sound(workspace, pxw_splicer_finish(splicer),
                                  _("This node cannot be ungrouped.")))
    return FALSE;
  pxw_workspace_select_names(workspace, (const char *const *)added->pdata);
  return TRUE;
}
