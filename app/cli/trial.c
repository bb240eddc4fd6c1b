#include "cli/trial.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_FORMAT "rgbx8"

void pxw_trial_clear(PxwTrial *trial)
{
  pxw_graph_options_clear(&trial->options);
  g_clear_pointer(&trial->format_name, g_free);
  g_clear_pointer(&trial->graph, pxw_graph_unref);
  g_clear_pointer(&trial->inputs, g_strfreev);
  g_clear_pointer(&trial->outputs, g_strfreev);
  g_clear_pointer(&trial->device, pxw_device_unref);
}

GOptionEntry pxw_trial_format_entry(PxwTrial *trial)
{
  return (GOptionEntry){
      .long_name = "format",
      .arg = G_OPTION_ARG_STRING,
      .arg_data = &trial->format_name,
      .description = N_("rgbx8 (the default), rgba8, rgba16, rgbaf, i420 or nv12"),
      .arg_description = N_("FORMAT"),
  };
}

static gboolean choose_format(PxwTrial *trial, GError **error)
{
  trial->format_given = trial->format_name != NULL;
  if (!trial->format_given)
    trial->format_name = g_strdup(DEFAULT_FORMAT);
  if (pxw_format_from_name(trial->format_name, &trial->format))
    return TRUE;
  g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE,
              _("There is no format '%s'. Give --format one of rgbx8, rgba8, rgba16, rgbaf, i420 "
                "and nv12."),
              trial->format_name);
  return FALSE;
}

static GStrv list_names(const GPtrArray *nodes)
{
  GStrv names = g_new0(char *, nodes->len + 1);
  for (guint i = 0; i < nodes->len; i++)
    names[i] = g_strdup(((const PxwNode *)nodes->pdata[i])->statement->name);
  return names;
}

static gboolean read_graph(PxwTrial *trial, const char *path, GError **error)
{
  trial->graph = pxw_cli_read_graph(path, &trial->options, error);
  if (!trial->graph)
    return FALSE;
  g_autoptr(GPtrArray) inputs = pxw_graph_list_nodes(trial->graph, PXW_NODE_INPUT);
  g_autoptr(GPtrArray) outputs = pxw_graph_list_nodes(trial->graph, PXW_NODE_OUTPUT);
  g_ptr_array_extend_and_steal(outputs, pxw_graph_list_nodes(trial->graph, PXW_NODE_MEASURE));
  trial->inputs = list_names(inputs);
  trial->outputs = list_names(outputs);
  if (!trial->outputs[0]) {
    g_autofree char *shown = g_filename_display_name(path);
    g_set_error(error, PXW_ERROR, PXW_ERROR_GRAPH,
                _("%s:1:1: The graph has no output. Add a line such as: out = output(NODE)"),
                shown);
    return FALSE;
  }

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)trial->inputs);
  g_strv_builder_addv(builder, (const char **)trial->outputs);
  g_auto(GStrv) unopened = g_strv_builder_end(builder);
  return pxw_cli_check_trust(trial->graph, &trial->options, (const char *const *)unopened, error);
}

gboolean pxw_trial_open(PxwTrial *trial, const char *summary, const GOptionEntry *entries, int argc,
                        char **argv, GError **error)
{
  trial->options.width = PXW_DEFAULT_WIDTH;
  trial->options.height = PXW_DEFAULT_HEIGHT;
  const PxwCommandSyntax syntax = {
      .arguments = _("GRAPH"),
      .summary = summary,
      .entries = entries,
      .graph_options = &trial->options,
      .max_operands = 1,
  };
  if (!pxw_cli_parse(&syntax, &argc, &argv, error) || !choose_format(trial, error) ||
      !read_graph(trial, argv[1], error))
    return FALSE;
  trial->device = pxw_device_open_choice(trial->options.device, error);
  return trial->device != NULL;
}

PxwFormat pxw_trial_get_output_format(const PxwTrial *trial, guint output, PxwFormat pictures)
{
  const PxwNode *node = pxw_graph_find_node(trial->graph, trial->outputs[output]);
  return node->type->kind == PXW_NODE_MEASURE ? (PxwFormat){.layout = PXW_LAYOUT_RGBAF} : pictures;
}

void pxw_trial_print_heading(const PxwTrial *trial, guint n_kernels)
{
  g_print(g_dngettext(GETTEXT_PACKAGE, "%u kernel for %dx%d %s on %s\n",
                      "%u kernels for %dx%d %s on %s\n", n_kernels),
          n_kernels, trial->options.width, trial->options.height, trial->format_name,
          pxw_device_get_info(trial->device)->name);
}

void pxw_trial_add_json(const PxwTrial *trial, JsonBuilder *builder)
{
  pxw_json_add_string(builder, "device", pxw_device_get_info(trial->device)->name);
  pxw_json_add_int(builder, "width", trial->options.width);
  pxw_json_add_int(builder, "height", trial->options.height);
  pxw_json_add_string(builder, "format", trial->format_name);
  pxw_json_add_boolean(builder, "fused", !trial->options.no_fuse);
}
