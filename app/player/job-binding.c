#include "player/job-binding.h"

#include <glib/gi18n-lib.h>

#include "media/path.h"
#include "player/job-table.h"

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
  if (!pxw_target_is_file(output->kind))
    return g_strdup(output->text);
  g_autofree char *path = pxw_sink_resolve(output->folder, output->text, output->kind);
  return pxw_path_identify_place(path);
}

static gboolean check_targets(GArray *outputs, gboolean stdout_taken, GError **error)
{
  g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < outputs->len; i++) {
    PxwBinding *output = &g_array_index(outputs, PxwBinding, i);
    if (!pxw_sink_classify(output->text, &output->kind, error))
      return FALSE;
    if (output->kind == PXW_TARGET_STDOUT && stdout_taken)
      return pxw_fail_usage(
          error, _("--json and the target '-' both need standard output. Leave one out."));
    g_autofree char *identity = identify_target(output);
    const PxwBinding *other = identity ? g_hash_table_lookup(writers, identity) : NULL;
    if (other)
      return pxw_fail_usage(error,
                            _("The outputs '%s' and '%s' have the same target. Give each its "
                              "own, as in -o %s=FILE."),
                            other->node, output->node, output->node);
    if (identity)
      g_hash_table_insert(writers, g_steal_pointer(&identity), output);
  }
  return TRUE;
}

static const char *explain_no_target(const PxwGraph *graph, guint n_outputs)
{
  g_autoptr(GPtrArray) measures = pxw_graph_list_nodes(graph, PXW_NODE_MEASURE);
  if (n_outputs > 0)
    return _("No output has a target. Name one with -o FILE, or use -o null to write nothing.");
  if (measures->len > 0)
    return _("The graph only measures. Add --measure FILE.csv, or --measure - to see the numbers.");
  return _("The graph has no output. Add a line such as 'out = output(NODE)'.");
}

GHashTable *pxw_job_list_graph_files(const PxwGraph *graph)
{
  GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const char *path = pxw_document_get_path(pxw_graph_get_document(graph));
  g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
  pxw_path_add_identity(files, path);

  const GPtrArray *tables = pxw_graph_get_table_paths(graph);
  for (guint i = 0; i < tables->len; i++) {
    g_autofree char *table = pxw_path_resolve(folder, ((const PxwExpr *)tables->pdata[i])->text);
    pxw_path_add_identity(files, table);
  }
  const GArray *uses = pxw_graph_get_own_uses(graph);
  for (guint i = 0; i < uses->len; i++)
    pxw_path_add_identity(files, g_array_index(uses, PxwOwnUse, i).type->origin);
  return files;
}

GArray *pxw_job_find_targets(const PxwJobOptions *options)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(options->graph, PXW_NODE_OUTPUT);
  GArray *outputs = new_bindings();

  for (guint i = 0; i < nodes->len; i++) {
    PxwBinding output;
    if (bind_node(options->graph, nodes->pdata[i], options->targets, "target", &output)) {
      output.depth = get_integer(options->graph, nodes->pdata[i], "depth");
      g_array_append_val(outputs, output);
    }
  }
  return outputs;
}

/* `outputs` are in the order of `nodes`. */
static void notify_unbound(const GPtrArray *nodes, const GArray *outputs,
                           const PxwNotifier *notifier)
{
  for (guint i = 0, next = 0; i < nodes->len; i++) {
    const char *name = ((const PxwNode *)nodes->pdata[i])->statement->name;
    if (next < outputs->len && g_str_equal(g_array_index(outputs, PxwBinding, next).node, name))
      next++;
    else
      pxw_notify(notifier, _("The output '%s' has no target, and is skipped."), name);
  }
}

GArray *pxw_job_bind_outputs(const PxwJobOptions *options, GError **error)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(options->graph, PXW_NODE_OUTPUT);
  g_autoptr(GArray) outputs = pxw_job_find_targets(options);

  if (outputs->len == 0 && !options->table) {
    pxw_fail_usage(error, "%s", explain_no_target(options->graph, nodes->len));
    return NULL;
  }
  if (!check_targets(outputs, options->stdout_taken, error))
    return NULL;
  notify_unbound(nodes, outputs, &options->notifier);
  return g_steal_pointer(&outputs);
}

static gboolean check_table(const PxwJobOptions *options, const GArray *outputs, GError **error)
{
  gboolean printed = g_str_equal(options->table, PXW_JOB_TABLE_STDOUT);
  if (!*options->table)
    return pxw_fail_usage(error, _("--measure gives an empty name. Name a file, or '-'."));
  if (printed && options->stdout_taken)
    return pxw_fail_usage(error,
                          _("--json and '--measure -' both need standard output. Leave one out."));

  g_autofree char *identity =
      printed ? g_strdup(options->table) : pxw_path_identify_place(options->table);
  for (guint i = 0; i < outputs->len; i++) {
    const PxwBinding *output = &g_array_index(outputs, PxwBinding, i);
    g_autofree char *taken = identify_target(output);
    if (g_strcmp0(identity, taken) == 0)
      return pxw_fail_usage(
          error, _("--measure and the output '%s' have the same target. Give each its own."),
          output->node);
  }
  return TRUE;
}

GPtrArray *pxw_job_bind_measures(const PxwJobOptions *options, const GArray *outputs,
                                 GError **error)
{
  if (!options->table)
    return g_ptr_array_new();
  g_autoptr(GPtrArray) measures = pxw_graph_list_nodes(options->graph, PXW_NODE_MEASURE);
  if (measures->len == 0) {
    pxw_fail_usage(error, _("The graph has no measure node for --measure. Add a line such as "
                            "'level = measure(stats.mean)'."));
    return NULL;
  }
  return check_table(options, outputs, error) ? g_steal_pointer(&measures) : NULL;
}

/* The names of all that the outputs and measures depend on. */
static GHashTable *find_needed(const PxwGraph *graph, const GArray *outputs,
                               const GPtrArray *measures)
{
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < outputs->len; i++)
    g_hash_table_add(names, (gpointer)g_array_index(outputs, PxwBinding, i).node);
  for (guint i = 0; i < measures->len; i++)
    g_hash_table_add(names, ((const PxwNode *)measures->pdata[i])->statement->name);
  pxw_graph_add_needed_names(graph, names);
  return names;
}

GArray *pxw_job_bind_inputs(const PxwJobOptions *options, const GArray *outputs,
                            const GPtrArray *measures, GError **error)
{
  g_autoptr(GPtrArray) nodes = pxw_graph_list_nodes(options->graph, PXW_NODE_INPUT);
  g_autoptr(GHashTable) needed = find_needed(options->graph, outputs, measures);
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
