/* `pixweld explain`: the kernels that a graph becomes, and the reason for each cut. */
#include "cli/trial.h"

#include <glib/gi18n-lib.h>

static PxwCompiled *compile(const PxwTrial *trial, PxwListing listing, GString *dump,
                            GError **error)
{
  guint n_inputs = g_strv_length(trial->inputs), n_outputs = g_strv_length(trial->outputs);
  g_autofree PxwCompileInput *inputs = g_new(PxwCompileInput, n_inputs);
  g_autofree PxwCompileOutput *outputs = g_new(PxwCompileOutput, n_outputs);
  int width = trial->options.width, height = trial->options.height;
  for (guint i = 0; i < n_inputs; i++)
    inputs[i] = (PxwCompileInput){trial->inputs[i], trial->format, width, height};
  for (guint i = 0; i < n_outputs; i++)
    outputs[i] =
        (PxwCompileOutput){trial->outputs[i], pxw_trial_get_output_format(trial, i, trial->format)};

  const PxwCompileOptions options = {
      .target = pxw_device_get_target(trial->device),
      .inputs = inputs,
      .n_inputs = n_inputs,
      .outputs = outputs,
      .n_outputs = n_outputs,
      .width = width,
      .height = height,
      .no_fuse = trial->options.no_fuse,
      .listing = listing,
      .dump = dump,
  };
  return pxw_compile(trial->graph, &options, error);
}

static void print_kernel(const PxwKernelInfo *kernel, guint number, gboolean with_source)
{
  g_autofree char *nodes = g_strjoinv(", ", kernel->nodes);
  g_autofree char *steps = g_strjoinv(", ", kernel->steps);
  g_print("\n%u. %s\n", number, kernel->name);
  g_print(_("   Nodes:  %s\n"), nodes);
  if (!g_str_equal(nodes, steps))
    g_print(_("   Steps:  %s\n"), steps);
  g_print(_("   Work:   %s\n"), kernel->shape);
  g_print(_("   Ends:   %s\n"), kernel->reason);
  if (with_source)
    g_print("\n%s", kernel->source);
}

static void print_text(const PxwTrial *trial, const GPtrArray *kernels, gboolean with_source,
                       const GString *dump)
{
  if (dump)
    g_print("%s\n", dump->str);
  pxw_trial_print_heading(trial, kernels->len);
  for (guint i = 0; i < kernels->len; i++)
    print_kernel(kernels->pdata[i], i + 1, with_source);
  g_auto(GStrv) hints = pxw_cli_list_hints(trial->graph);
  for (char **hint = hints; *hint; hint++)
    g_print(_("\nHint: %s\n"), *hint);
}

static void print_json(const PxwTrial *trial, const GPtrArray *kernels, gboolean with_source,
                       const GString *dump)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_object(builder);
  pxw_trial_add_json(trial, builder);
  pxw_json_begin_array(builder, "kernels");
  for (guint i = 0; i < kernels->len; i++) {
    const PxwKernelInfo *kernel = kernels->pdata[i];
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "name", kernel->name);
    pxw_json_add_strings(builder, "nodes", kernel->nodes);
    pxw_json_add_strings(builder, "steps", kernel->steps);
    pxw_json_add_string(builder, "shape", kernel->shape);
    pxw_json_add_string(builder, "reason", kernel->reason);
    pxw_json_add_int(builder, "work_groups", kernel->work_groups);
    pxw_json_add_int(builder, "group_size", kernel->group_size);
    pxw_json_add_int(builder, "bytes_read", kernel->bytes_read);
    pxw_json_add_int(builder, "bytes_written", kernel->bytes_written);
    if (with_source)
      pxw_json_add_string(builder, "source", kernel->source);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  g_auto(GStrv) hints = pxw_cli_list_hints(trial->graph);
  pxw_json_add_strings(builder, "hints", hints);
  if (dump)
    pxw_json_add_string(builder, "passes", dump->str);
  json_builder_end_object(builder);
  pxw_cli_print_json(builder);
}

int pxw_command_explain(int argc, char **argv)
{
  /* Nothing is built or opened, so this is the safe way to look into a stranger's graph. */
  g_auto(PxwTrial) trial = {.options.trust = TRUE};
  gboolean with_source = FALSE, with_dump = FALSE;
  const GOptionEntry entries[] = {
      {"source", 0, 0, G_OPTION_ARG_NONE, &with_source, N_("Print each kernel's OpenCL C")},
      {"dump", 0, 0, G_OPTION_ARG_NONE, &with_dump, N_("Print the graph after each compiler pass")},
      pxw_trial_format_entry(&trial),
      G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GError) error = NULL;
  if (!pxw_trial_open(&trial, _("Shows the kernels that a graph becomes, and why each one ends."),
                      entries, argc, argv, &error))
    return pxw_cli_fail(error);

  g_autoptr(GString) dump = with_dump ? g_string_new(NULL) : NULL;
  g_autoptr(PxwCompiled) compiled =
      compile(&trial, with_source ? PXW_LISTING_READABLE : PXW_LISTING_NONE, dump, &error);
  if (!compiled)
    return pxw_cli_fail(error);
  const GPtrArray *kernels = pxw_compiled_get_kernels(compiled);
  if (trial.options.json)
    print_json(&trial, kernels, with_source, dump);
  else
    print_text(&trial, kernels, with_source, dump);
  return PXW_EXIT_DONE;
}
