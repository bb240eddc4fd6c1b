#include "model/outline.h"

#include <glib/gi18n.h>

#include "graph/names.h"
#include "media/source.h"

PxwPort *pxw_port_copy(const PxwPort *port)
{
  PxwPort *copy = g_memdup2(port, sizeof *port);
  copy->node = g_strdup(port->node);
  copy->name = g_strdup(port->name);
  copy->value = g_strdup(port->value);
  copy->from_node = g_strdup(port->from_node);
  copy->from_port = g_strdup(port->from_port);
  return copy;
}

void pxw_port_free(PxwPort *port)
{
  g_free(port->node);
  g_free(port->name);
  g_free(port->value);
  g_free(port->from_node);
  g_free(port->from_port);
  g_free(port);
}

const PxwStatement *pxw_outline_find(const PxwGraph *graph, const char *name)
{
  const PxwDocument *document = pxw_graph_get_document(graph);
  const PxwStatement *found = pxw_document_find(document, name);
  if (found)
    return found->kind == PXW_STATEMENT_NODE ? found : NULL;

  const GPtrArray *statements = pxw_document_get_statements(document);
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_INVALID && g_strcmp0(statement->name, name) == 0)
      return statement;
  }
  return NULL;
}

/* Of several statements with one name, only the one that the name stands for is drawn. */
static gboolean is_drawn(const PxwGraph *graph, const PxwStatement *statement)
{
  return statement->name && pxw_outline_find(graph, statement->name) == statement;
}

GPtrArray *pxw_outline_list(const PxwGraph *graph)
{
  GPtrArray *drawn = g_ptr_array_new();
  const GPtrArray *ordered = pxw_graph_get_scope(graph)->ordered;
  for (guint i = 0; i < ordered->len; i++) {
    const PxwStatement *statement = ((const PxwNode *)ordered->pdata[i])->statement;
    if (statement->kind == PXW_STATEMENT_NODE && is_drawn(graph, statement))
      g_ptr_array_add(drawn, (gpointer)statement);
  }

  const GPtrArray *statements = pxw_document_get_statements(pxw_graph_get_document(graph));
  for (guint i = 0; i < statements->len; i++) {
    PxwStatement *statement = statements->pdata[i];
    if (statement->kind == PXW_STATEMENT_INVALID && is_drawn(graph, statement))
      g_ptr_array_add(drawn, statement);
  }
  return drawn;
}

const PxwNodeType *pxw_outline_get_type(const PxwGraph *graph, const char *name)
{
  const PxwNode *node = pxw_graph_find_node(graph, name);
  return node ? node->type : NULL;
}

GHashTable *pxw_outline_list_type_names(const PxwGraph *graph)
{
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) types = pxw_graph_list_types(graph);
  for (guint i = 0; i < types->len; i++)
    g_hash_table_add(names, g_strdup(((const PxwNodeType *)types->pdata[i])->name));
  return names;
}

gboolean pxw_outline_is_code(const PxwNode *node, const char *param)
{
  return node->type && node->type->code && g_str_equal(node->statement->type, "code") &&
         g_str_equal(param, "source");
}

gboolean pxw_outline_can_bypass(const PxwNodeType *type)
{
  return type->inputs->len > 0 && type->kind != PXW_NODE_OUTPUT;
}

char *pxw_outline_get_text(const PxwGraph *graph, const PxwExpr *value)
{
  const char *text = pxw_document_get_text(pxw_graph_get_document(graph));
  return g_utf8_make_valid(text + value->span.start, value->span.end - value->span.start);
}

static char *summarize(const PxwGraph *graph, const PxwExpr *value, const char *fallback)
{
  char *text;
  if (value->kind == PXW_EXPR_STRING)
    text = g_utf8_make_valid(value->text, -1);
  else
    text = fallback ? g_strdup(fallback) : pxw_outline_get_text(graph, value);
  return g_strdelimit(text, "\r\n\t", ' ');
}

/* A path is known by its end, which is what a narrow label would cut off. */
static char *summarize_given(const PxwGraph *graph, const PxwNode *node, const PxwParam *param,
                             const PxwExpr *value)
{
  gboolean is_path =
      param->file || node->type->kind == PXW_NODE_INPUT || node->type->kind == PXW_NODE_OUTPUT;
  if (is_path && value->kind == PXW_EXPR_STRING && *value->text &&
      pxw_source_classify(value->text) == PXW_ORIGIN_FILE)
    return g_strdelimit(g_filename_display_basename(value->text), "\r\n\t", ' ');
  return summarize(graph, value, NULL);
}

static PxwPort *add_port(GPtrArray *ports, const PxwStatement *statement, const char *name,
                         guint position)
{
  PxwPort *port = g_new0(PxwPort, 1);
  port->node = g_strdup(statement->name);
  port->name = g_strdup(name);
  port->position = position;
  port->socket = TRUE;
  g_ptr_array_add(ports, port);
  return port;
}

static void read_wire(PxwPort *port, const PxwGraph *graph, const PxwExpr *value)
{
  if (value && value->kind == PXW_EXPR_NAME && pxw_outline_find(graph, value->text)) {
    port->from_node = g_strdup(value->text);
    port->from_port = g_strdup(value->member);
  }
}

/* With no type to go by, the arguments that name nodes are taken for inputs. */
static void guess_ports(GPtrArray *ports, const PxwGraph *graph, const PxwStatement *statement)
{
  add_port(ports, statement, "image", 0)->output = TRUE;
  for (guint i = 0; i < statement->arguments->len; i++) {
    const PxwArgument *argument = &g_array_index(statement->arguments, PxwArgument, i);
    g_autofree char *ordinal = g_strdup_printf("%u", i + 1);
    PxwPort *port = add_port(ports, statement, argument->name ? argument->name : ordinal, i);
    read_wire(port, graph, argument->value);
    port->socket = port->from_node != NULL;
    if (!port->socket)
      port->value = summarize(graph, argument->value, NULL);
  }
}

static void add_param_ports(GPtrArray *ports, const PxwGraph *graph, const PxwNode *node)
{
  const PxwNodeType *type = node->type;
  for (guint i = 0; i < type->params->len; i++) {
    const PxwParam *param = &g_array_index(type->params, PxwParam, i);
    const PxwExpr *value = node->params[i];
    gboolean socket = (param->type == PXW_PARAM_FLOAT || param->type == PXW_PARAM_INT) &&
                      type->kind != PXW_NODE_INPUT && type->kind != PXW_NODE_OUTPUT;
    if ((!value && !socket && param->type != PXW_PARAM_CHOICE) ||
        pxw_outline_is_code(node, param->name))
      continue;

    PxwPort *port = add_port(ports, node->statement, param->name, type->inputs->len + i);
    port->number = TRUE;
    port->socket = socket;
    port->value = value ? summarize_given(graph, node, param, value)
                        : summarize(graph, param->fallback, param->fallback_text);
    read_wire(port, graph, value);
  }
}

GPtrArray *pxw_outline_list_ports(const PxwGraph *graph, const PxwStatement *statement)
{
  GPtrArray *ports = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_port_free);
  const PxwNode *node = pxw_graph_find_node(graph, statement->name);
  if (!node || !node->type) {
    guess_ports(ports, graph, statement);
    return ports;
  }

  const PxwNodeType *type = node->type;
  for (guint i = 0; type->kind != PXW_NODE_OUTPUT && i < type->outputs->len; i++) {
    const PxwOutput *output = &g_array_index(type->outputs, PxwOutput, i);
    PxwPort *port = add_port(ports, statement, output->name ? output->name : "image", i);
    port->output = TRUE;
    port->number = output->number;
  }
  for (guint i = 0; i < type->inputs->len; i++) {
    const char *name = g_array_index(type->inputs, PxwInput, i).name;
    read_wire(add_port(ports, statement, name, i), graph, node->inputs[i]);
  }
  add_param_ports(ports, graph, node);
  return ports;
}

GHashTable *pxw_outline_map_problems(const PxwGraph *graph)
{
  GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  const GPtrArray *problems = pxw_graph_get_problems(graph);
  for (guint i = 0; i < problems->len; i++) {
    const PxwProblem *problem = problems->pdata[i];
    if (!problem->statement)
      continue;
    g_autofree char *message = g_utf8_make_valid(problem->message, -1);
    const char *earlier = g_hash_table_lookup(texts, problem->statement);
    g_hash_table_insert(texts, (gpointer)problem->statement,
                        earlier ? g_strjoin("\n", earlier, message, NULL) : g_strdup(message));
  }
  return texts;
}

gboolean pxw_outline_has_problem(const PxwGraph *graph, const char *message)
{
  const GPtrArray *problems = pxw_graph_get_problems(graph);
  for (guint i = 0; i < problems->len; i++)
    if (g_str_equal(((const PxwProblem *)problems->pdata[i])->message, message))
      return TRUE;
  return FALSE;
}

static gboolean is_delay(const PxwNodeType *type)
{
  return type && type->kind == PXW_NODE_DELAY;
}

/* Adds the names that a statement reads, through wires and expressions alike but within a frame. */
static void collect_reads(const PxwGraph *graph, const char *name, GPtrArray *names)
{
  const PxwStatement *statement = pxw_document_find(pxw_graph_get_document(graph), name);
  if (!statement)
    return;
  const PxwNode *node = pxw_graph_find_node(graph, name);
  const PxwExpr *remembered = node && is_delay(node->type) ? node->inputs[0] : NULL;
  g_autoptr(GPtrArray) references = g_ptr_array_new();
  pxw_value_collect_references(statement->value, references);
  for (guint i = 0; i < statement->arguments->len; i++) {
    const PxwExpr *value = g_array_index(statement->arguments, PxwArgument, i).value;
    if (value != remembered)
      pxw_value_collect_references(value, references);
  }
  for (guint i = 0; i < references->len; i++)
    g_ptr_array_add(names, ((const PxwExpr *)references->pdata[i])->text);
}

/* Name -> GPtrArray of the names of the statements that read it. */
static GHashTable *map_readers(const PxwGraph *graph)
{
  GHashTable *readers =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  const GPtrArray *statements = pxw_document_get_statements(pxw_graph_get_document(graph));
  for (guint i = 0; i < statements->len; i++) {
    const PxwStatement *statement = statements->pdata[i];
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    if (statement->name)
      collect_reads(graph, statement->name, reads);
    for (guint k = 0; k < reads->len; k++) {
      if (!g_hash_table_contains(readers, reads->pdata[k]))
        g_hash_table_insert(readers, reads->pdata[k], g_ptr_array_new());
      g_ptr_array_add(g_hash_table_lookup(readers, reads->pdata[k]), statement->name);
    }
  }
  return readers;
}

GHashTable *pxw_outline_list_circular(const PxwGraph *graph, const PxwPort *port)
{
  GHashTable *circular = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) readers = port->output ? NULL : map_readers(graph);
  g_autoptr(GPtrArray) pending = g_ptr_array_new();

  g_ptr_array_add(pending, port->node);
  while (pending->len > 0) {
    char *next = g_ptr_array_remove_index(pending, pending->len - 1);
    if (!g_hash_table_add(circular, next))
      continue;
    if (port->output)
      collect_reads(graph, next, pending);
    else if (g_hash_table_contains(readers, next))
      g_ptr_array_extend(pending, g_hash_table_lookup(readers, next), NULL, NULL);
  }
  return circular;
}

/* `circular` is that of `a`. */
static char *refuse(const PxwGraph *graph, const PxwPort *a, const PxwPort *b, GHashTable *circular)
{
  const PxwPort *from = a->output ? a : b, *to = a->output ? b : a;
  const PxwNodeType *type = pxw_outline_get_type(graph, to->node);

  if (a->output == b->output)
    return g_strdup(_("A wire runs from an output, on the right, to an input, on the left"));
  if (!type)
    return g_strdup_printf(_("“%s” is of an unknown type, so its inputs are unknown"), to->node);
  if (from->number != to->number)
    return g_strdup_printf(to->number ? _("“%s” takes a number, not an image")
                                      : _("“%s” takes an image, not a number"),
                           to->name);
  if (is_delay(type) && pxw_node_type_find_input(type, to->name) == 0)
    return NULL;
  if (g_str_equal(from->node, to->node))
    return g_strdup_printf(_("That would make a cycle: “%s” cannot feed itself"), to->node);
  if (g_hash_table_contains(circular, b->node))
    return g_strdup_printf(_("That would make a cycle: “%s” already depends on “%s”"), from->node,
                           to->node);
  return NULL;
}

char *pxw_outline_refuse_wire(const PxwGraph *graph, const PxwPort *a, const PxwPort *b)
{
  g_autoptr(GHashTable) circular = pxw_outline_list_circular(graph, a);
  return refuse(graph, a, b, circular);
}

gboolean pxw_outline_can_wire(const PxwGraph *graph, const PxwPort *port, const PxwPort *other,
                              GHashTable *circular)
{
  g_autofree char *refusal = refuse(graph, port, other, circular);
  return other->socket && !refusal;
}
