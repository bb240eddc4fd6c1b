/* Turns the selection into a group. */
#include "model/groups.h"

#include <glib/gi18n.h>

#include "graph/excerpt.h"
#include "graph/names.h"
#include "model/commands.h"

#define INDENT "  "

typedef struct {
  PxwWorkspace *workspace;
  PxwGraph *graph;
  PxwDocument *document;
  GPtrArray *members; /* of PxwStatement, each after those it reads */
  GHashTable *member_names, *used;
  GHashTable *inside, *outside; /* what references become there */
  GHashTable *result_names;
  GString *inputs, *params, *wires, *values, *results;
  const char *call;
} Gathering;

static void gathering_clear(Gathering *self)
{
  GHashTable *tables[] = {self->member_names, self->used, self->inside, self->outside,
                          self->result_names};
  GString *strings[] = {self->inputs, self->params, self->wires, self->values, self->results};
  for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(tables[i]);
  for (guint i = 0; i < G_N_ELEMENTS(strings); i++)
    g_string_free(strings[i], TRUE);
  g_ptr_array_unref(self->members);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gathering, gathering_clear)

static gboolean can_join(const PxwNode *node)
{
  return node->type && node->type->kind != PXW_NODE_INPUT && node->type->kind != PXW_NODE_OUTPUT &&
         node->type->kind != PXW_NODE_MEASURE;
}

/* A let that stands between two members joins them, as it cannot lead out and in again. */
static void choose_members(Gathering *self)
{
  const GPtrArray *ordered = pxw_graph_get_scope(self->graph)->ordered;
  g_autoptr(GHashTable) needed = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < ordered->len; i++) {
    const PxwNode *node = ordered->pdata[i];
    if (can_join(node) && pxw_workspace_is_selected(self->workspace, node->statement->name)) {
      g_hash_table_add(self->member_names, node->statement->name);
      g_hash_table_add(needed, node->statement->name);
    }
  }
  pxw_graph_add_needed_names(self->graph, needed);
  for (guint i = 0; i < ordered->len; i++) {
    const PxwStatement *statement = ((const PxwNode *)ordered->pdata[i])->statement;
    if (statement->kind == PXW_STATEMENT_LET && g_hash_table_contains(needed, statement->name) &&
        pxw_statement_refers_to_any(statement, self->member_names))
      g_hash_table_add(self->member_names, statement->name);
    if (g_hash_table_contains(self->member_names, statement->name))
      g_ptr_array_add(self->members, (gpointer)statement);
  }
}

static gboolean is_member(const Gathering *self, const PxwStatement *statement)
{
  return statement->name && g_hash_table_contains(self->member_names, statement->name) &&
         pxw_document_find(self->document, statement->name) == statement;
}

/* The output that a reference names; NULL for a size, and for what is no node. */
static const PxwOutput *find_output(const Gathering *self, const PxwExpr *reference)
{
  const PxwNodeType *type = pxw_outline_get_type(self->graph, reference->text);
  int index = type && reference->member ? pxw_node_type_find_output(type, reference->member) : 0;
  if (!type || index < 0 || (guint)index >= type->outputs->len)
    return NULL;
  return &g_array_index(type->outputs, PxwOutput, index);
}

/* Every group sees the file's params, but not those that stand for the shown group's arguments. */
static gboolean is_seen_by_groups(const Gathering *self, const PxwStatement *statement)
{
  const PxwDocument *file = pxw_workspace_get_file_document(self->workspace);
  const PxwStatement *outer = pxw_document_find(file, statement->name);
  const char *const *trail = pxw_workspace_get_trail(self->workspace);
  guint depth = g_strv_length((char **)trail);

  return statement->kind == PXW_STATEMENT_PARAM && outer && outer->kind == PXW_STATEMENT_PARAM &&
         !(depth &&
           pxw_group_defines(pxw_document_find_group(file, trail[depth - 1]), outer->name));
}

static void add_argument(Gathering *self, const PxwExpr *reference)
{
  const PxwStatement *source = pxw_document_find(self->document, reference->text);
  if (!source || is_member(self, source) || is_seen_by_groups(self, source))
    return;

  const PxwOutput *output = find_output(self, reference);
  gboolean is_port = output && reference->member;
  g_autofree char *given = is_port ? pxw_reference_spell(reference) : g_strdup(source->name);
  if (g_hash_table_contains(self->inside, given))
    return;

  g_autofree char *wish = g_strdelimit(g_strdup(given), ".", '_');
  const char *formal = is_port ? pxw_name_claim(self->used, wish) : wish;
  g_hash_table_insert(self->inside, g_strdup(given), g_strdup(formal));
  if (source->kind == PXW_STATEMENT_NODE && !(output && output->number)) {
    g_string_append_printf(self->inputs, ", %s", formal);
    g_string_append_printf(self->wires, ", %s", given);
    return;
  }
  g_autofree char *fallback = source->kind == PXW_STATEMENT_PARAM
                                  ? pxw_excerpt_span(self->document, source->value->span)
                                  : g_strdup("1");
  g_string_append_printf(self->params, ", %s=%s", formal, fallback);
  g_string_append_printf(self->values, ", %s=%s", formal, given);
}

/* The last picture that the rest of the graph reads, or else the last node. */
static const char *choose_main(const Gathering *self, const GPtrArray *references)
{
  for (guint i = self->members->len; i-- > 0;) {
    const char *name = ((const PxwStatement *)self->members->pdata[i])->name;
    for (guint k = 0; k < references->len; k++) {
      const PxwExpr *reference = references->pdata[k];
      if (!reference->member && g_str_equal(reference->text, name) && find_output(self, reference))
        return name;
    }
  }
  return ((const PxwStatement *)self->members->pdata[self->members->len - 1])->name;
}

static void add_result(Gathering *self, const PxwExpr *reference, const char *main_result)
{
  g_autofree char *taken = pxw_reference_spell(reference);
  gboolean is_port = reference->member && find_output(self, reference);

  if (!g_hash_table_contains(self->member_names, reference->text) ||
      g_hash_table_contains(self->outside, taken) ||
      (!is_port && g_str_equal(reference->text, main_result)))
    return;
  g_autofree char *wish = g_strdelimit(g_strdup(taken), ".", '_');
  const char *port = pxw_name_claim(self->result_names, wish);
  g_string_append_printf(self->results, ", %s=%s", port, taken);
  g_hash_table_insert(self->outside, g_strdup(taken), g_strjoin(".", self->call, port, NULL));
}

/* Leads the rest of the graph to the call's outputs. */
static void find_results(Gathering *self, PxwSplicer *splicer)
{
  static const char *const reserved[] = {"image", "width", "height"};
  const GPtrArray *statements = pxw_document_get_statements(self->document);
  g_autoptr(GPtrArray) references = g_ptr_array_new();

  for (guint i = 0; i < G_N_ELEMENTS(reserved); i++)
    pxw_name_claim(self->result_names, reserved[i]);
  for (guint i = 0; i < statements->len; i++)
    if (!is_member(self, statements->pdata[i]))
      pxw_statement_collect_references(statements->pdata[i], references);

  const char *main_result = choose_main(self, references);
  g_string_append(self->results, main_result);
  g_hash_table_insert(self->outside, g_strdup(main_result), g_strdup(self->call));
  for (guint i = 0; i < references->len; i++)
    add_result(self, references->pdata[i], main_result);
  pxw_splicer_rewrite_references(splicer, references, self->outside);
}

/* Two lists in which a comma comes before each item, as one. */
static char *join_lists(const GString *first, const GString *second)
{
  g_autofree char *both = g_strconcat(first->str, second->str, NULL);
  return g_strdup(*both ? both + strlen(", ") : "");
}

static char *write_position(const Gathering *self, const PxwDocument *placed)
{
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  for (guint i = 0; i < self->members->len; i++) {
    const PxwStatement *member = self->members->pdata[i];
    g_ptr_array_add(members, (gpointer)pxw_document_find(placed, member->name));
  }
  PxwPlacement corner = pxw_statements_find_corner(members);
  return pxw_format_position(corner.x, corner.y);
}

static char *write_group(Gathering *self, const char *type, const PxwDocument *placed)
{
  g_autoptr(GString) body = g_string_new(NULL);
  g_autoptr(GPtrArray) references = g_ptr_array_new();

  for (guint i = 0; i < self->members->len; i++)
    pxw_statement_collect_references(self->members->pdata[i], references);
  for (guint i = 0; i < references->len; i++)
    add_argument(self, references->pdata[i]);
  for (guint i = 0; i < self->members->len; i++) {
    g_autofree char *lines = pxw_excerpt_statement(self->document, self->members->pdata[i],
                                                   &(PxwRewrite){self->inside}, INDENT);
    g_string_append_printf(body, "%s\n", lines);
  }

  g_autofree char *formals = join_lists(self->inputs, self->params);
  g_autofree char *arguments = join_lists(self->wires, self->values);
  g_autofree char *position = write_position(self, placed);
  return g_strdup_printf("group %s(%s) {\n%s" INDENT "return %s\n}\n%s = %s(%s) %s", type, formals,
                         body->str, self->results->str, self->call, type, arguments, position);
}

gboolean pxw_groups_gather(PxwWorkspace *workspace, const PxwDocument *placed)
{
  PxwDocument *document = pxw_workspace_get_document(workspace);
  g_auto(Gathering) self = {
      .workspace = workspace,
      .graph = pxw_workspace_get_graph(workspace),
      .document = document,
      .members = g_ptr_array_new(),
      .member_names = g_hash_table_new(g_str_hash, g_str_equal),
      .used = pxw_document_list_used_names(document),
      .inside = pxw_rewrite_table_new(),
      .outside = pxw_rewrite_table_new(),
      .result_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .inputs = g_string_new(NULL),
      .params = g_string_new(NULL),
      .wires = g_string_new(NULL),
      .values = g_string_new(NULL),
      .results = g_string_new(NULL),
  };

  choose_members(&self);
  if (self.members->len == 0) {
    pxw_workspace_tell(workspace, _("Select nodes to group, other than inputs and outputs"));
    return FALSE;
  }

  g_autoptr(GHashTable) types = pxw_outline_list_type_names(self.graph);
  const char *type = pxw_name_claim(types, "my_group");
  PxwSplicer *splicer = pxw_splicer_new(document);
  self.call = pxw_name_claim(self.used, type);
  find_results(&self, splicer);

  g_autofree char *text = write_group(&self, type, placed);
  for (guint i = 0; i + 1 < self.members->len; i++)
    pxw_splicer_erase(splicer, pxw_excerpt_find_span(document, self.members->pdata[i]));
  pxw_splicer_replace_lines(
      splicer, pxw_excerpt_find_span(document, self.members->pdata[self.members->len - 1]), text);
  if (!pxw_command_apply_if_sound(workspace, pxw_splicer_finish(splicer),
                                  _("These nodes cannot form a group.")))
    return FALSE;
  pxw_workspace_select(workspace, self.call);
  return TRUE;
}
