#include "cli/command.h"

#include "catalog/override.h"
#include "catalog/trust.h"
#include "compiler/node-code.h"
#include "graph/bounds.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

void pxw_graph_options_clear(PxwGraphOptions *options)
{
  g_clear_pointer(&options->sets, g_strfreev);
  g_clear_pointer(&options->device, g_free);
}

static gboolean parse_size(const char *option, const char *value, gpointer data, GError **error)
{
  PxwGraphOptions *options = data;
  g_auto(GStrv) sides = g_strsplit_set(value, "xX", -1);
  guint64 width = 0, height = 0;
  if (g_strv_length(sides) != 2 ||
      !g_ascii_string_to_unsigned(sides[0], 10, 1, PXW_MAX_SIDE, &width, NULL) ||
      !g_ascii_string_to_unsigned(sides[1], 10, 1, PXW_MAX_SIDE, &height, NULL)) {
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _("%s takes a width and a height from 1 to %d, such as 1920x1080, not '%s'"),
                option, PXW_MAX_SIDE, value);
    return FALSE;
  }
  if (!pxw_check_picture_size((gint64)width, (gint64)height, PXW_ERROR_USAGE, error))
    return FALSE;
  options->width = (int)width;
  options->height = (int)height;
  return TRUE;
}

static void add_graph_entries(GOptionGroup *group, PxwGraphOptions *options)
{
  /* As file names, settings reach the graph byte for byte in any locale. */
  const GOptionEntry entries[] = {
      {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->sets,
       N_("Set a param, or NODE.PARAM; may be repeated"), N_("NAME=VALUE")},
      {"size", 0, 0, G_OPTION_ARG_CALLBACK, parse_size,
       N_("Size of pictures that no file gives (1920x1080)"), N_("WxH")},
      {"device", 0, 0, G_OPTION_ARG_STRING, &options->device,
       N_("cpu, gpu, or an index or name from 'pixweld devices'"), N_("DEVICE")},
      {"no-fuse", 0, 0, G_OPTION_ARG_NONE, &options->no_fuse, N_("Give each step its own kernel")},
      {"trust", 0, 0, G_OPTION_ARG_NONE, &options->trust,
       N_("Allow the code, pipelines, cameras, addresses and targets that the graph names")},
      {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, N_("Print the result as JSON")},
      G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries(group, entries);
}

static gboolean parse_options(const PxwCommandSyntax *syntax, int *argc, char ***argv,
                              GError **error)
{
  g_autofree char *name = g_strconcat("pixweld ", (*argv)[0], NULL);
  g_set_prgname(name); /* which --help starts with */
  g_autoptr(GOptionContext) context = g_option_context_new(syntax->arguments);
  g_option_context_set_summary(context, syntax->summary);
  GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, syntax->graph_options, NULL);
  g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
  g_option_context_set_main_group(context, group);
  if (syntax->entries)
    g_option_group_add_entries(group, syntax->entries);
  if (syntax->graph_options)
    add_graph_entries(group, syntax->graph_options);
  return g_option_context_parse(context, argc, argv, error);
}

/* GOption leaves "--" in place when an operand after it starts with a dash. */
static void drop_separator(int *argc, char **argv)
{
  for (int i = 1; i < *argc; i++)
    if (g_str_equal(argv[i], "--")) {
      memmove(&argv[i], &argv[i + 1], (*argc - i - 1) * sizeof *argv);
      argv[--*argc] = NULL;
      return;
    }
}

static gboolean check_operands(const PxwCommandSyntax *syntax, int argc, char **argv,
                               GError **error)
{
  if (syntax->graph_options && argc < 2) {
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Name a graph file"));
    return FALSE;
  }
  if (syntax->max_operands >= 0 && argc - 1 > syntax->max_operands) {
    g_autofree char *shown = g_filename_display_name(argv[syntax->max_operands + 1]);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Unexpected argument '%s'"), shown);
    return FALSE;
  }
  return TRUE;
}

gboolean pxw_cli_parse(const PxwCommandSyntax *syntax, int *argc, char ***argv, GError **error)
{
  g_autoptr(GError) cause = NULL;
  if (parse_options(syntax, argc, argv, &cause)) {
    drop_separator(argc, *argv);
    if (check_operands(syntax, *argc, *argv, &cause))
      return TRUE;
  }
  if (g_str_has_suffix(cause->message, ".")) /* ours are sentences, and GLib's are not */
    cause->message[strlen(cause->message) - 1] = '\0';
  g_set_error(error, PXW_ERROR, PXW_ERROR_USAGE, _("%s. See 'pixweld %s --help'."), cause->message,
              (*argv)[0]);
  return FALSE;
}

PxwGraph *pxw_cli_read_graph(const char *path, const PxwGraphOptions *options, GError **error)
{
  g_autoptr(PxwDocument) written = pxw_document_load(path, error);
  if (!written)
    return NULL;
  g_autoptr(PxwDocument) document =
      pxw_override_apply(written, (const char *const *)options->sets, error);
  if (!document)
    return NULL;
  g_autoptr(PxwGraph) graph = pxw_graph_new(document);
  return pxw_graph_check(graph, error) ? g_steal_pointer(&graph) : NULL;
}

gboolean pxw_cli_check_trust(const PxwGraph *graph, const PxwGraphOptions *options,
                             const char *const *overridden, GError **error)
{
  if (options->trust)
    return TRUE;
  g_autoptr(GPtrArray) items = pxw_trust_list(graph, (const char *const *)options->sets);
  for (; overridden && *overridden; overridden++)
    pxw_trust_drop(items, *overridden);
  if (pxw_trust_is_installed_example(pxw_document_get_path(pxw_graph_get_document(graph))))
    pxw_trust_drop_code(items);
  return pxw_trust_check(graph, items, error);
}

GStrv pxw_cli_list_hints(const PxwGraph *graph)
{
  g_autoptr(GStrvBuilder) hints = g_strv_builder_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  const GArray *uses = pxw_graph_get_own_uses(graph);
  for (guint i = 0; i < uses->len; i++) {
    const PxwOwnUse *use = &g_array_index(uses, PxwOwnUse, i);
    if (!use->statement || !use->type->code || !pxw_node_code_uses_vectors(use->type->code) ||
        !g_hash_table_add(seen, (gpointer)use->type))
      continue;
    g_autofree char *hint = g_strdup_printf(
        _("'%s' uses float4 or another vector type. A CPU then makes its whole kernel's pixels one "
          "at a time, which is several times slower than with plain floats. A GPU does not mind."),
        use->statement);
    g_strv_builder_add(hints, hint);
  }
  return g_strv_builder_end(hints);
}

int pxw_cli_fail(const GError *error)
{
  /* A graph's errors start with FILE:LINE:COLUMN, which editors look for at a line's start. */
  gboolean placed = g_error_matches(error, PXW_ERROR, PXW_ERROR_GRAPH);
  g_autofree char *message = g_strchomp(g_utf8_make_valid(error->message, -1));
  g_printerr("%s%s\n", placed ? "" : "pixweld: ", message);

  if (g_error_matches(error, PXW_ERROR, PXW_ERROR_CANCELED))
    return PXW_EXIT_INTERRUPTED;
  if (placed || g_error_matches(error, PXW_ERROR, PXW_ERROR_USAGE) ||
      g_error_matches(error, PXW_ERROR, PXW_ERROR_UNTRUSTED))
    return PXW_EXIT_WRONG;
  return PXW_EXIT_FAILED;
}
