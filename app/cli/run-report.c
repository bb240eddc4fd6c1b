#include "cli/run-report.h"

#include <glib/gi18n-lib.h>

#include "cli/command.h"

static const char *const stage_names[PXW_N_STAGES] = {
    [PXW_STAGE_DECODE] = N_("decode"),   [PXW_STAGE_UPLOAD] = N_("upload"),
    [PXW_STAGE_KERNELS] = N_("kernels"), [PXW_STAGE_DOWNLOAD] = N_("download"),
    [PXW_STAGE_ENCODE] = N_("encode"),
};

static void add_job_members(JsonBuilder *builder, const PxwJobReport *report)
{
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
}

static void add_batch_members(JsonBuilder *builder, const PxwBatchReport *report)
{
  pxw_json_add_int(builder, "files", report->n_files);
  pxw_json_add_int(builder, "written", report->n_written);
  pxw_json_add_int(builder, "skipped", report->n_skipped);
  pxw_json_begin_array(builder, "failures");
  for (guint i = 0; i < report->failures->len; i++) {
    const PxwBatchFailure *failure = &g_array_index(report->failures, PxwBatchFailure, i);
    json_builder_begin_object(builder);
    pxw_json_add_string(builder, "file", failure->path);
    pxw_json_add_string(builder, "error", failure->message);
    json_builder_end_object(builder);
  }
  json_builder_end_array(builder);
}

/* `batch` may be NULL. */
static void print_json(const PxwJobReport *report, const PxwBatchReport *batch)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  json_builder_begin_object(builder);
  add_job_members(builder, report);
  if (batch)
    add_batch_members(builder, batch);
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

void pxw_run_print_report(const PxwJobReport *report, gboolean json)
{
  if (json)
    print_json(report, NULL);
  else
    print_summary(report);
}

static void print_batch_summary(const PxwBatchReport *report)
{
  if (report->n_written > 0)
    print_summary(&report->sum);
  g_printerr(_("Files written: %u of %u\n"), report->n_written, report->n_files);
  if (report->n_skipped > 0)
    g_printerr(_("Skipped, as finished before: %u\n"), report->n_skipped);
}

void pxw_run_print_batch_report(const PxwBatchReport *report, gboolean json)
{
  if (json)
    print_json(&report->sum, report);
  else
    print_batch_summary(report);

  if (report->failures->len > 0)
    g_printerr(_("Failed: %u\n"), report->failures->len);
  for (guint i = 0; i < report->failures->len; i++) {
    g_autofree char *name =
        g_filename_display_name(g_array_index(report->failures, PxwBatchFailure, i).path);
    g_printerr("  %s\n", name);
  }
}
