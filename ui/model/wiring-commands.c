#include "model/wiring-commands.h"

#include "graph/edit.h"
#include "model/commands.h"
#include "model/paths.h"

#define INPUT_PITCH 180

/* A type of node, and its argument that names a file. */
typedef struct {
  const char *type, *param;
  guint position;
} Reader;

static const Reader picture_reader = {"input", "source", 0}, lut_reader = {"lut", "file", 1};

static gboolean gives(const PxwNodeType *type, gboolean number)
{
  for (guint i = 0; i < type->outputs->len; i++)
    if (g_array_index(type->outputs, PxwOutput, i).number == number)
      return TRUE;
  return FALSE;
}

static gboolean takes_number(const PxwNodeType *type)
{
  for (guint i = 0; i < type->params->len; i++) {
    PxwParamType kind = g_array_index(type->params, PxwParam, i).type;
    if (kind == PXW_PARAM_FLOAT || kind == PXW_PARAM_INT)
      return TRUE;
  }
  return FALSE;
}

gboolean pxw_wiring_type_fits(const PxwNodeType *type, const PxwPort *port)
{
  if (port->output && !port->number)
    return type->inputs->len > 0;
  if (type->kind == PXW_NODE_OUTPUT)
    return FALSE;
  return port->output ? takes_number(type) : gives(type, port->number);
}

static gboolean feeds(const PxwPort *from, const PxwPort *to)
{
  return from->output && g_strcmp0(to->from_node, from->node) == 0 &&
         (to->from_port ? g_str_equal(to->from_port, from->name) : from->position == 0);
}

static GPtrArray *list_all_ports(const PxwGraph *graph)
{
  GPtrArray *ports = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_port_free);
  g_autoptr(GPtrArray) statements = pxw_outline_list(graph);
  for (guint i = 0; i < statements->len; i++)
    g_ptr_array_extend_and_steal(ports, pxw_outline_list_ports(graph, statements->pdata[i]));
  return ports;
}

GPtrArray *pxw_wiring_list_partners(const PxwGraph *graph, const PxwPort *port)
{
  GPtrArray *ports = list_all_ports(graph);
  g_autoptr(GHashTable) circular = pxw_outline_list_circular(graph, port);
  for (guint i = ports->len; i-- > 0;) {
    const PxwPort *other = ports->pdata[i];
    if (feeds(port, other) || feeds(other, port) ||
        !pxw_outline_can_wire(graph, port, other, circular))
      g_ptr_array_remove_index(ports, i);
  }
  return ports;
}

/* The first port of `node` that has no wire into it and can be wired to `port`, or NULL. */
static PxwPort *find_free_port(const PxwGraph *graph, const char *node, const PxwPort *port)
{
  g_autoptr(GPtrArray) ports = pxw_outline_list_ports(graph, pxw_outline_find(graph, node));
  g_autoptr(GHashTable) circular = pxw_outline_list_circular(graph, port);
  for (guint i = 0; i < ports->len; i++) {
    const PxwPort *candidate = ports->pdata[i];
    if (!candidate->from_node && pxw_outline_can_wire(graph, port, candidate, circular))
      return g_ptr_array_steal_index(ports, i);
  }
  return NULL;
}

gboolean pxw_wiring_can_insert(const PxwGraph *graph, const char *node, const PxwPort *from,
                               const PxwPort *to)
{
  if (g_str_equal(node, from->node) || g_str_equal(node, to->node))
    return FALSE;
  g_autoptr(PxwPort) input = find_free_port(graph, node, from);
  g_autoptr(PxwPort) output = find_free_port(graph, node, to);
  if (!input || !output)
    return FALSE;

  g_autoptr(GPtrArray) ports = list_all_ports(graph);
  for (guint i = 0; i < ports->len; i++)
    if (g_strcmp0(((const PxwPort *)ports->pdata[i])->from_node, node) == 0)
      return FALSE;
  return TRUE;
}

static void plug(PxwDocument **document, const PxwPort *a, const PxwPort *b)
{
  const PxwPort *from = a->output ? a : b, *to = a->output ? b : a;
  g_autofree char *wire = from->position == 0 && !from->number
                              ? g_strdup(from->node)
                              : g_strconcat(from->node, ".", from->name, NULL);
  pxw_command_advance(document,
                      pxw_edit_set_argument(*document, to->node, to->name, to->position, wire));
}

static void unplug(PxwDocument **document, PxwGraph *graph, const PxwPort *input)
{
  pxw_command_advance(document,
                      pxw_edit_remove_argument(*document, input->node, input->name, input->position,
                                               pxw_command_name_argument, graph));
}

void pxw_command_rewire(PxwWorkspace *workspace, const PxwPort *a, const PxwPort *b,
                        const PxwPort *unplugged)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  g_autofree char *refusal = b ? pxw_outline_refuse_wire(graph, a, b) : NULL;
  if (refusal) {
    pxw_workspace_tell(workspace, refusal);
    return;
  }

  PxwDocument *document = pxw_document_ref(pxw_graph_get_document(graph));
  if (unplugged)
    unplug(&document, graph, unplugged);
  if (b)
    plug(&document, a, b);
  pxw_workspace_apply(workspace, document, NULL);
}

/* Wires `port` to a free port of `node`, as `graph` has them, if one fits. */
static void attach(PxwDocument **document, const PxwGraph *graph, const char *node,
                   const PxwPort *port)
{
  g_autoptr(PxwPort) own = find_free_port(graph, node, port);
  if (own)
    plug(document, port, own);
}

void pxw_command_add_between(PxwWorkspace *workspace, const char *type, double x, double y,
                             const PxwPort *from, const GPtrArray *targets)
{
  g_autofree char *name = NULL;
  PxwDocument *document =
      pxw_edit_add_node(pxw_workspace_get_document(workspace), type, x, y, &name);
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);

  attach(&document, graph, name, from);
  for (guint i = 0; i < targets->len; i++)
    attach(&document, graph, name, targets->pdata[i]);
  pxw_workspace_apply(workspace, document, NULL);
  pxw_workspace_select(workspace, name);
}

void pxw_command_add_wired(PxwWorkspace *workspace, const char *type, double x, double y,
                           const PxwPort *port)
{
  g_autoptr(GPtrArray) none = g_ptr_array_new();
  pxw_command_add_between(workspace, type, x, y, port, none);
}

void pxw_command_insert(PxwWorkspace *workspace, const char *node, double x, double y,
                        const PxwPort *from, const PxwPort *to)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  PxwDocument *document = pxw_edit_move(pxw_graph_get_document(graph), node, x, y);
  attach(&document, graph, node, from);
  attach(&document, graph, node, to);
  pxw_workspace_apply(workspace, document, NULL);
}

void pxw_command_cut(PxwWorkspace *workspace, const GPtrArray *inputs)
{
  PxwGraph *graph = pxw_workspace_get_graph(workspace);
  PxwDocument *document = pxw_document_ref(pxw_graph_get_document(graph));
  for (guint i = 0; i < inputs->len; i++)
    unplug(&document, graph, inputs->pdata[i]);
  pxw_workspace_apply(workspace, document, NULL);
}

void pxw_command_add_inputs(PxwWorkspace *workspace, const char *const *paths, double x, double y)
{
  for (guint i = 0; paths[i]; i++)
    if (!pxw_paths_is_lut(paths[i]) && !pxw_command_check_sources(workspace))
      return;

  PxwDocument *document = pxw_document_ref(pxw_workspace_get_document(workspace));
  g_autofree char *name = NULL;
  for (guint i = 0; paths[i]; i++) {
    const Reader *reader = pxw_paths_is_lut(paths[i]) ? &lut_reader : &picture_reader;
    g_autofree char *value = pxw_command_admit_source(workspace, paths[i]);
    g_clear_pointer(&name, g_free);
    pxw_command_advance(&document,
                        pxw_edit_add_node(document, reader->type, x, y + i * INPUT_PITCH, &name));
    pxw_command_advance(
        &document, pxw_edit_set_argument(document, name, reader->param, reader->position, value));
  }
  pxw_workspace_apply(workspace, document, NULL);
  pxw_workspace_select(workspace, name);
}
