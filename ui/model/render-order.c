#include "model/render-order.h"

#include "catalog/trust.h"
#include "graph/system.h"

#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=.,:/@%"

const PxwNode *pxw_render_order_find_output(const PxwGraph *graph)
{
  g_autoptr(GPtrArray) outputs = pxw_graph_list_nodes(graph, PXW_NODE_OUTPUT);
  for (guint i = 0; i < outputs->len; i++) {
    const PxwNode *output = outputs->pdata[i];
    if (output->inputs[0])
      return output;
  }
  return NULL;
}

/* Maps to `value` each node of `kind` that has, or else that lacks, a text for `param`. */
static GHashTable *map_nodes(const PxwGraph *graph, PxwNodeKind kind, const char *param,
                             gboolean written, const char *value)
{
  GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(graph, kind);
  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    const PxwExpr *literal = pxw_graph_get_literal(graph, node, param);
    if (written == (literal && literal->kind == PXW_EXPR_STRING && *literal->text))
      g_hash_table_insert(table, node->statement->name, (gpointer)value);
  }
  return table;
}

PxwJobOptions pxw_render_order_make_job(const PxwRenderOrder *order, PxwGraph *graph)
{
  PxwJobOptions job = {
      .graph = graph,
      .sources = map_nodes(graph, PXW_NODE_INPUT, "source", FALSE, "test"),
      .targets = map_nodes(graph, PXW_NODE_OUTPUT, "target", TRUE, "null"),
      .first = order->first,
      .end = order->end,
      .quality = order->quality,
      .codec = order->codec,
      .device = order->device,
      .mode = PXW_ENGINE_FUSED,
  };
  const PxwNode *output = pxw_render_order_find_output(graph);
  if (output)
    g_hash_table_insert(job.targets, output->statement->name, (gpointer)order->target);
  return job;
}

void pxw_render_order_clear_job(PxwJobOptions *job)
{
  g_clear_pointer(&job->sources, g_hash_table_unref);
  g_clear_pointer(&job->targets, g_hash_table_unref);
}

static void add_word(GString *line, const char *word)
{
  gboolean plain = *word && word[strspn(word, PLAIN_CHARACTERS)] == '\0';
  g_autofree char *quoted = plain ? g_strdup(word) : pxw_system_quote(word);
  g_string_append_printf(line, " %s", quoted);
}

static void add_option(GString *line, const char *option, const char *value)
{
  if (!value)
    return;
  add_word(line, option);
  add_word(line, value);
}

static void add_overrides(GString *line, const char *option, const PxwGraph *graph,
                          PxwNodeKind kind, GHashTable *table)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(graph, kind);
  for (guint i = 0; i < nodes->len; i++) {
    const char *name = ((const PxwNode *)nodes->pdata[i])->statement->name;
    const char *value = g_hash_table_lookup(table, name);
    if (!value)
      continue;
    gboolean bare = nodes->len == 1 && !strchr(value, '=');
    g_autofree char *word = bare ? g_strdup(value) : g_strconcat(name, "=", value, NULL);
    add_option(line, option, word);
  }
}

/* Every target is overridden, so those need none. */
static gboolean needs_trust(const PxwGraph *graph)
{
  g_autoptr(GPtrArray) items = pxw_trust_list(graph, NULL);
  for (guint i = 0; i < items->len; i++)
    if (((const PxwTrustItem *)items->pdata[i])->kind != PXW_TRUST_TARGET)
      return TRUE;
  return FALSE;
}

char *pxw_render_order_format_command(const PxwRenderOrder *order, PxwGraph *graph,
                                      const char *graph_path)
{
  PxwJobOptions job = pxw_render_order_make_job(order, graph);
  GString *line = g_string_new("pixweld run");
  add_word(line, graph_path);
  add_overrides(line, "-i", graph, PXW_NODE_INPUT, job.sources);
  add_overrides(line, "-o", graph, PXW_NODE_OUTPUT, job.targets);
  pxw_render_order_clear_job(&job);

  if (order->first > 0 || order->end != PXW_JOB_NO_END)
    g_string_append_printf(line, " --frames %" G_GINT64_FORMAT ":", order->first);
  if (order->end != PXW_JOB_NO_END)
    g_string_append_printf(line, "%" G_GINT64_FORMAT, order->end);
  add_option(line, "--codec", order->codec);
  if (order->quality != PXW_DEFAULT_QUALITY)
    g_string_append_printf(line, " --quality %d", order->quality);
  add_option(line, "--device", order->device);
  if (needs_trust(graph))
    add_word(line, "--trust");
  return g_string_free(line, FALSE);
}
