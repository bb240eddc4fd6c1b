#include "player/job-binding.h"

#include <glib/gi18n-lib.h>

#include "media/path.h"
#include "player/needs.h"

static void clear_binding(gpointer binding)
{
  g_free(((PxwBinding *)binding)->folder);
}

static GArray *new_bindings(void)
{
  GArray *bindings = g_array_new(FALSE, FALSE, sizeof(PxwBinding));
  g_array_set_clear_func(bindings, clear_binding);
  return bindings;
}

static int get_integer(const PxwGraph *graph, const PxwNode *node, const char *param)
{
  return (int)pxw_graph_get_literal(graph, node, param)->number;
}

/* FALSE if neither `overrides` nor the node's `param` names anything. */
static gboolean bind_node(const PxwGraph *graph, const PxwNode *node, GHashTable *overrides,
                          const char *param, PxwBinding *binding)
{
  *binding = (PxwBinding){.node = node->statement->name, .raw = get_integer(graph, node, "raw")};
  binding->text = overrides ? g_hash_table_lookup(overrides, binding->node) : NULL;
  if (binding->text)
    return TRUE;

  binding->text = pxw_graph_get_literal(graph, node, param)->text;
  if (!*binding->text)
    return FALSE;
  const char *path = pxw_document_get_path(pxw_graph_get_document(graph));
  binding->folder = path ? g_path_get_dirname(path) : NULL;
  return TRUE;
}

/* The same text for targets that would write to the same place; NULL if any number may. */
static char *identify_target(const PxwBinding *output)
{
  if (output->kind == PXW_TARGET_NULL || output->kind == PXW_TARGET_PIPELINE)
    return NULL;
  if (output->kind == PXW_TARGET_STDOUT)
    return g_strdup(output->text);

  g_autofree char *path = pxw_path_resolve(output->folder, output->text);
  char *identity = pxw_path_identify(path);
  return identity ? identity : g_canonicalize_filename(path, NULL);
}

static gboolean check_targets(GArray *outputs, gboolean stdout_taken, GError **error)
{
  g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < outputs->len; i++) {
    PxwBinding *output = &g_array_index(outputs, PxwBinding, i);
    if (!pxw_sink_classify(output->text, &output->kind, error))
      return FALSE;
    if (output->kind == PXW_TARGET_STDOUT && stdout_taken)
      return pxw_fail_usage(error, _("--json and the target '-' both need standard output. Leave one out."));
    g_autofree char *identity = identify_target(output);
    const PxwBinding *other = identity ? g_hash_table_lookup(writers, identity) : NULL;
    if (other)
      return pxw_fail_usage(error, _("The outputs '%s' and '%s' have the same target. Give each its "
                                     "own, as in -o %s=FILE."),
                            other->node, output->node, output->node);
    if (identity)
      g_hash_table_insert(writers, g_steal_pointer(&identity), output);
  }
  return TRUE;
}

GArray *pxw_job_bind_outputs(const PxwJobOptions *options, GError **error)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(options->graph, PXW_NODE_OUTPUT);
  g_autoptr(GPtrArray) unbound = g_ptr_array_new();
  g_autoptr(GArray) outputs = new_bindings();

  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    PxwBinding output;
    if (bind_node(options->graph, node, options->targets, "target", &output)) {
      output.depth = get_integer(options->graph, node, "depth");
      g_array_append_val(outputs, output);
    } else {
      g_ptr_array_add(unbound, node->statement->name);
    }
  }

  if (outputs->len == 0) {
    pxw_fail_usage(error, "%s",
                   nodes->len == 0
                       ? _("The graph has no output. Add a line such as 'out = output(NODE)'.")
                       : _("No output has a target. Name one with -o FILE, or use -o null to write "
                           "nothing."));
    return NULL;
  }
  if (!check_targets(outputs, options->stdout_taken, error))
    return NULL;
  for (guint i = 0; i < unbound->len; i++)
    pxw_notify(&options->notifier, _("The output '%s' has no target, and is skipped."),
               (const char *)unbound->pdata[i]);
  return g_steal_pointer(&outputs);
}

/* The names of all that the outputs depend on. */
static GHashTable *find_needed(const PxwGraph *graph, const GArray *outputs)
{
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < outputs->len; i++)
    g_hash_table_add(names, (gpointer)g_array_index(outputs, PxwBinding, i).node);
  pxw_add_needed_names(graph, names);
  return names;
}

GArray *pxw_job_bind_inputs(const PxwJobOptions *options, const GArray *outputs, GError **error)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(options->graph, PXW_NODE_INPUT);
  g_autoptr(GHashTable) needed = find_needed(options->graph, outputs);
  g_autoptr(GArray) inputs = new_bindings();

  for (guint i = 0; i < nodes->len; i++) {
    const PxwNode *node = nodes->pdata[i];
    PxwBinding input;
    if (bind_node(options->graph, node, options->sources, "source", &input)) {
      input.main = node == pxw_graph_get_main_input(options->graph);
      input.loop = get_integer(options->graph, node, "loop");
      g_array_insert_val(inputs, input.main ? 0 : inputs->len, input);
    } else if (g_hash_table_contains(needed, input.node)) {
      pxw_fail_usage(error, _("The input '%s' has no source. Name one with -i %s=FILE."),
                     input.node, input.node);
      return NULL;
    }
  }
  return g_steal_pointer(&inputs);
}
