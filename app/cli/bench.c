/* `pixweld bench`: how long a graph's kernels take, beside a plain copy of the frame. */
#include "cli/bench-timing.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>

static void print_text(const PxwTrial *trial, const PxwBenchTimes *times)
{
  const GPtrArray *kernels = pxw_compiled_get_kernels(times->compiled);
  pxw_trial_print_heading(trial, kernels->len);
  g_print("\n");
  g_print(_("%10.3f ms  a frame's kernels: %.1f times a copy (median of %u frames)\n"),
          times->frame, times->frame / times->copy, times->runs);
  g_print(_("%10.3f ms  a kernel that only copies the frame\n"), times->copy);
  g_print(_("%10.3f ms  a frame with its upload and download\n"), times->with_transfers);
  g_print(_("%10.3f ms  a frame when frames overlap: %.0f a second\n"), times->pipelined,
          G_TIME_SPAN_MILLISECOND / times->pipelined);

  g_print("\n");
  for (guint i = 0; i < kernels->len; i++) {
    const PxwKernelInfo *kernel = kernels->pdata[i];
    g_autofree char *nodes = g_strjoinv(", ", kernel->nodes);
    g_print("%10.3f ms  %s (%s)\n", times->per_kernel[i], kernel->name, nodes);
  }
}

static void print_json(const PxwTrial *trial, const PxwBenchTimes *times)
{
  const GPtrArray *kernels = pxw_compiled_get_kernels(times->compiled);
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_object(builder);
  pxw_trial_add_json(trial, builder);
  pxw_json_add_int(builder, "kernels", kernels->len);
  pxw_json_add_double(builder, "frame_ms", times->frame);
  pxw_json_add_double(builder, "copy_ms", times->copy);
  pxw_json_add_double(builder, "with_transfers_ms", times->with_transfers);
  pxw_json_add_double(builder, "pipelined_ms", times->pipelined);
  pxw_json_add_int(builder, "runs", times->runs);
  pxw_json_add_int(builder, "programs_built", pxw_device_count_builds(trial->device));

  pxw_json_begin_array(builder, "per_kernel");
  for (guint i = 0; i < kernels->len; i++) {
    const PxwKernelInfo *kernel = kernels->pdata[i];
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "name", kernel->name);
    pxw_json_add_strings(builder, "nodes", kernel->nodes);
    pxw_json_add_double(builder, "ms", times->per_kernel[i]);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
  json_builder_end_object(builder);
  pxw_cli_print_json(builder);
}

static gboolean check_seconds(double seconds, GError **error)
{
  if (seconds >= 0)
    return TRUE;
  g_set_error_literal(error, PXW_ERROR, PXW_ERROR_USAGE, _("--seconds must be 0 or more."));
  return FALSE;
}

int pxw_command_bench(int argc, char **argv)
{
  g_auto(PxwTrial) trial = {0};
  g_auto(PxwBenchTimes) times = {0};
  g_autoptr(GError) error = NULL;
  double seconds = 1;
  const GOptionEntry entries[] = {pxw_trial_format_entry(&trial),
                                  {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds,
                                   N_("Stop timing the kernels after about this long (1)"),
                                   N_("SECONDS")},
                                  G_OPTION_ENTRY_NULL};
  if (!pxw_trial_open(&trial, _("Times a graph on random pixels, beside a plain copy of them."),
                      entries, argc, argv, &error) ||
      !check_seconds(seconds, &error) || !pxw_bench_measure(&trial, seconds, &times, &error))
    return pxw_cli_fail(error);

  if (trial.options.json)
    print_json(&trial, &times);
  else
    print_text(&trial, &times);
  return PXW_EXIT_DONE;
}
