/* `pixweld run`: applies a graph to its sources and writes its targets. */
#include "cli/command.h"

#include <glib/gi18n-lib.h>

#include "cli/run-arguments.h"
#include "cli/run-console.h"
#include "cli/run-interrupt.h"
#include "cli/run-report.h"

typedef struct {
  PxwGraphOptions graph;
  GStrv sources, targets;
  GStrv batch; /* the values of --batch, then the operands after the graph */
  gboolean resume;
  gboolean strip;
  char *frames, *rate, *codec, *quality, *table;
} Arguments;

static void clear_arguments(Arguments *arguments)
{
  pxw_graph_options_clear(&arguments->graph);
  g_strfreev(arguments->sources);
  g_strfreev(arguments->targets);
  g_strfreev(arguments->batch);
  g_free(arguments->frames);
  g_free(arguments->rate);
  g_free(arguments->codec);
  g_free(arguments->quality);
  g_free(arguments->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, clear_arguments)

/* GOption would take whatever follows --batch for its value, also another option or "--". */
static void detach_batch_option(char **argv)
{
  static char without_value[] = "--batch=";
  for (; argv[0] && argv[1] && !g_str_equal(argv[0], "--"); argv++)
    if (g_str_equal(argv[0], "--batch") && argv[1][0] == '-' &&
        !g_file_test(argv[1], G_FILE_TEST_EXISTS))
      argv[0] = without_value;
}

static gboolean gather_batch(Arguments *arguments, char **operands, GError **error)
{
  if (!arguments->batch && *operands) {
    g_autofree char *name = g_filename_display_name(*operands);
    return pxw_fail_usage(error,
                          _("Unexpected argument '%s'. Name an input with -i, or several files "
                            "with --batch."),
                          name);
  }
  if (!arguments->batch)
    return !arguments->resume || pxw_fail_usage(error, _("--resume works only with --batch."));

  g_autoptr(GStrvBuilder) all = g_strv_builder_new();
  for (char **value = arguments->batch; *value; value++)
    if (**value)
      g_strv_builder_add(all, *value);
  g_strv_builder_addv(all, (const char **)operands);
  g_strfreev(arguments->batch);
  arguments->batch = g_strv_builder_end(all);
  return *arguments->batch ||
         pxw_fail_usage(error, _("--batch needs files, folders or an @LIST after it."));
}

static gboolean parse_arguments(Arguments *arguments, int *argc, char ***argv, GError **error)
{
  const GOptionEntry entries[] = {
      {"input", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->sources,
       N_("Read a file, sequence, URI, camera[:NAME], test[:PATTERN], gst:PIPELINE or -"),
       N_("[NODE=]SOURCE")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->targets,
       N_("Write a file, sequence, camera:NAME, gst:PIPELINE, - or null"), N_("[NODE=]TARGET")},
      {"batch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->batch,
       N_("Run on each of these files; {name} in a target is the file's name"),
       N_("FILE|FOLDER|@LIST...")},
      {"resume", 0, 0, G_OPTION_ARG_NONE, &arguments->resume,
       N_("With --batch, skip the files whose targets are there"), NULL},
      {"frames", 0, 0, G_OPTION_ARG_STRING, &arguments->frames,
       N_("Only these frames, counted from 0; END is left out"), N_("FIRST:END")},
      {"rate", 0, 0, G_OPTION_ARG_STRING, &arguments->rate,
       N_("Frames a second where no video gives them (30)"), N_("FPS")},
      {"codec", 0, 0, G_OPTION_ARG_STRING, &arguments->codec,
       N_("Codec of video files: h264, h265, vp9, av1, prores or ffv1"), N_("NAME")},
      {"quality", 0, 0, G_OPTION_ARG_STRING, &arguments->quality,
       N_("Quality of video, JPEG and WebP"), N_("0-100")},
      {"strip", 0, 0, G_OPTION_ARG_NONE, &arguments->strip,
       N_("Leave a photo's EXIF, XMP and IPTC out of the targets"), NULL},
      {"measure", 0, 0, G_OPTION_ARG_FILENAME, &arguments->table,
       N_("Write the measure nodes' numbers, a row a frame, to a file or -"), N_("FILE.csv")},
      G_OPTION_ENTRY_NULL,
  };
  PxwCommandSyntax syntax = {
      .arguments = _("GRAPH"),
      .summary = _("Applies a graph to pictures, video or a camera, as in\n"
                   "  pixweld run look.weld -i clip.mp4 -o out.mp4\n"
                   "  pixweld run look.weld --batch photos -o 'out/{name}.jpg'"),
      .entries = entries,
      .graph_options = &arguments->graph,
      .max_operands = -1,
  };
  detach_batch_option(*argv);
  return pxw_cli_parse(&syntax, argc, argv, error) && gather_batch(arguments, *argv + 2, error);
}

static gboolean check_trust(const PxwJobOptions *job, const PxwGraphOptions *options,
                            GError **error)
{
  g_autoptr(GPtrArray) named = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  GHashTable *tables[] = {job->sources, job->targets};

  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autoptr(GList) nodes = g_hash_table_get_keys(tables[i]);
    for (const GList *node = nodes; node; node = node->next)
      g_ptr_array_add(named, node->data);
  }
  return pxw_cli_check_trust(job->graph, options, (const char *const *)named->pdata, error);
}

static gboolean run_job(PxwJobOptions *job, PxwConsole *console, gboolean json,
                        GCancellable *interrupt, GError **error)
{
  job->progress = pxw_console_show_frames;
  job->progress_data = console;

  PxwJobReport report;
  gboolean succeeded = pxw_job_run(job, interrupt, &report, error);
  pxw_console_clear(console);
  if (succeeded)
    pxw_run_print_report(&report, json);
  return succeeded;
}

/* Fails without an error if only some files did, which it has listed. */
static gboolean run_batch(const PxwJobOptions *job, PxwConsole *console, const Arguments *arguments,
                          GCancellable *interrupt, GError **error)
{
  PxwBatchOptions options = {
      .job = *job,
      .operands = (const char *const *)arguments->batch,
      .resume = arguments->resume,
      .progress = pxw_console_show_files,
      .progress_data = console,
  };
  g_auto(PxwBatchReport) report = {0};
  gboolean tried_all = pxw_batch_run(&options, interrupt, &report, error);

  pxw_console_clear(console);
  if (tried_all || report.n_written > 0)
    pxw_run_print_batch_report(&report, arguments->graph.json);
  if (!tried_all && report.n_written > 0 && g_cancellable_is_cancelled(interrupt))
    pxw_notify(&job->notifier, _("To go on from here, add --resume to the same command."));
  return tried_all && report.failures->len == 0;
}

static gboolean start(const PxwJobOptions *options, const Arguments *arguments,
                      GCancellable *interrupt, GError **error)
{
  PxwConsole console;
  pxw_console_init(&console);
  PxwJobOptions job = *options;
  job.notifier = (PxwNotifier){.func = pxw_console_show_notice, .data = &console};
  job.stdout_taken = arguments->graph.json;

  g_auto(GStrv) hints = pxw_cli_list_hints(job.graph);
  for (char **hint = hints; *hint; hint++)
    pxw_console_show_notice(*hint, &console);
  return arguments->batch ? run_batch(&job, &console, arguments, interrupt, error)
                          : run_job(&job, &console, arguments->graph.json, interrupt, error);
}

static gboolean run(const char *path, const Arguments *arguments, GError **error)
{
  GCancellable *interrupt = pxw_interrupt_watch();
  const PxwGraphOptions *options = &arguments->graph;
  PxwJobOptions job = {
      .table = arguments->table,
      .strip = arguments->strip,
      .end = PXW_JOB_NO_END,
      .width = options->width,
      .height = options->height,
      .quality = PXW_DEFAULT_QUALITY,
      .codec = arguments->codec,
      .device = options->device,
      .mode = options->no_fuse ? PXW_ENGINE_UNFUSED : PXW_ENGINE_FUSED,
  };
  if (!pxw_run_parse_frames(arguments->frames, &job.first, &job.end, error) ||
      !pxw_run_parse_rate(arguments->rate, &job.rate, error) ||
      !pxw_run_parse_quality(arguments->quality, &job.quality, error))
    return FALSE;

  g_autoptr(PxwGraph) graph = pxw_cli_read_graph(path, options, error);
  g_autoptr(GHashTable) sources =
      graph ? pxw_run_assign(graph, PXW_NODE_INPUT, arguments->sources, error) : NULL;
  g_autoptr(GHashTable) targets =
      sources ? pxw_run_assign(graph, PXW_NODE_OUTPUT, arguments->targets, error) : NULL;
  if (targets) {
    pxw_run_assign_set_paths(graph, PXW_NODE_INPUT, options->sets, sources);
    pxw_run_assign_set_paths(graph, PXW_NODE_OUTPUT, options->sets, targets);
  }
  job.graph = graph;
  job.sources = sources;
  job.targets = targets;
  return targets && check_trust(&job, options, error) && start(&job, arguments, interrupt, error);
}

int pxw_command_run(int argc, char **argv)
{
  g_auto(Arguments) arguments = {0};
  g_autoptr(GError) error = NULL;

  if (!parse_arguments(&arguments, &argc, &argv, &error) || !run(argv[1], &arguments, &error))
    return error ? pxw_cli_fail(error) : PXW_EXIT_FAILED;
  return PXW_EXIT_DONE;
}
