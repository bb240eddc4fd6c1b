/* `pixweld run`: applies a graph to its sources and writes its targets. */
#include "cli/command.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "cli/run-arguments.h"
#include "cli/run-interrupt.h"

#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 4)
#define CLEAR_LINE "\r\033[K"

typedef struct {
  PxwGraphOptions graph;
  GStrv sources, targets;
  gboolean strip;
  char *frames, *rate, *codec, *quality, *table;
} Arguments;

typedef struct {
  gboolean interactive; /* standard error is a terminal */
  gint64 last_shown;
} Console;

static void clear_arguments(Arguments *arguments)
{
  pxw_graph_options_clear(&arguments->graph);
  g_strfreev(arguments->sources);
  g_strfreev(arguments->targets);
  g_free(arguments->frames);
  g_free(arguments->rate);
  g_free(arguments->codec);
  g_free(arguments->quality);
  g_free(arguments->table);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, clear_arguments)

static gboolean parse_arguments(Arguments *arguments, int *argc, char ***argv, GError **error)
{
  const GOptionEntry entries[] = {
      {"input", 'i', 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->sources,
       N_("Read a file, sequence, URI, camera[:NAME], test[:PATTERN], gst:PIPELINE or -"),
       N_("[NODE=]SOURCE")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->targets,
       N_("Write a file, sequence, gst:PIPELINE, - or null"), N_("[NODE=]TARGET")},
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
                   "  pixweld run look.weld -i clip.mp4 -o out.mp4"),
      .entries = entries,
      .graph_options = &arguments->graph,
      .max_operands = 1,
  };
  return pxw_cli_parse(&syntax, argc, argv, error);
}

static void show_notice(const char *message, gpointer data)
{
  const Console *console = data;
  g_printerr("%spixweld: %s\n", console->interactive ? CLEAR_LINE : "", message);
}

static void show_progress(const PxwJobProgress *progress, gpointer data)
{
  Console *console = data;
  gint64 now = g_get_monotonic_time();
  if (!console->interactive || now - console->last_shown < PROGRESS_INTERVAL)
    return;

  console->last_shown = now;
  g_printerr(CLEAR_LINE);
  if (progress->total >= progress->frames)
    g_printerr(_("Frame %lld of %lld"), (long long)progress->frames, (long long)progress->total);
  else
    g_printerr(_("Frame %lld"), (long long)progress->frames);
}

static const char *const stage_names[PXW_N_STAGES] = {
    [PXW_STAGE_DECODE] = N_("decode"),   [PXW_STAGE_UPLOAD] = N_("upload"),
    [PXW_STAGE_KERNELS] = N_("kernels"), [PXW_STAGE_DOWNLOAD] = N_("download"),
    [PXW_STAGE_ENCODE] = N_("encode"),
};

static void print_json(const PxwJobReport *report)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_object(builder);
  pxw_json_add_int(builder, "frames", report->frames);
  pxw_json_add_double(builder, "seconds", report->seconds);
  pxw_json_add_string(builder, "device", report->device);
  pxw_json_add_int(builder, "programs_built", report->programs_built);
  pxw_json_add_string(builder, "decoder", report->decoder);
  pxw_json_add_string(builder, "encoder", report->encoder);
  pxw_json_add_int(builder, "bands", report->bands);
  pxw_json_add_string(builder, "slowest_stage", stage_names[report->slowest]);
  json_builder_set_member_name(builder, "stage_seconds");
  json_builder_begin_object(builder);
  for (PxwStage stage = 0; stage < PXW_N_STAGES; stage++)
    pxw_json_add_double(builder, stage_names[stage], report->stage_seconds[stage]);
  json_builder_end_object(builder);
  json_builder_end_object(builder);
  pxw_cli_print_json(builder);
}

static void print_summary(const PxwJobReport *report)
{
  g_printerr(g_dngettext(GETTEXT_PACKAGE,
                         "%lld frame in %.2f s on %s; slowest stage: %s (%.2f s)\n",
                         "%lld frames in %.2f s on %s; slowest stage: %s (%.2f s)\n",
                         (gulong)report->frames),
             (long long)report->frames, report->seconds, report->device,
             _(stage_names[report->slowest]), report->stage_seconds[report->slowest]);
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

static gboolean run_job(PxwJobOptions *job, gboolean json, GCancellable *interrupt, GError **error)
{
  Console console = {
      .interactive = g_log_writer_supports_color(fileno(stderr)),
      .last_shown = g_get_monotonic_time(),
  };
  job->notifier = (PxwNotifier){.func = show_notice, .data = &console};
  job->progress = show_progress;
  job->progress_data = &console;
  job->stdout_taken = json;

  g_auto(GStrv) hints = pxw_cli_list_hints(job->graph);
  for (char **hint = hints; *hint; hint++)
    show_notice(*hint, &console);

  PxwJobReport report;
  gboolean succeeded = pxw_job_run(job, interrupt, &report, error);
  if (console.interactive)
    g_printerr(CLEAR_LINE);
  if (succeeded && json)
    print_json(&report);
  else if (succeeded)
    print_summary(&report);
  return succeeded;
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
  return targets && check_trust(&job, options, error) &&
         run_job(&job, options->json, interrupt, error);
}

int pxw_command_run(int argc, char **argv)
{
  g_auto(Arguments) arguments = {0};
  g_autoptr(GError) error = NULL;

  if (!parse_arguments(&arguments, &argc, &argv, &error) || !run(argv[1], &arguments, &error))
    return pxw_cli_fail(error);
  return PXW_EXIT_DONE;
}
