/* Passes the threads' news on to the preview's caller. */
#include "player/preview-private.h"

#include <math.h>

static void deliver_compiled(PxwPreview *self, PxwCompiled *compiled)
{
  if (!compiled || compiled == self->compiled)
    return;
  g_clear_pointer(&self->compiled, pxw_compiled_unref);
  self->compiled = pxw_compiled_ref(compiled);
  if (self->callbacks.compiled)
    self->callbacks.compiled(compiled, self->data);
}

static gboolean same_error(const GError *a, const GError *b)
{
  if (!a || !b)
    return a == b;
  return g_error_matches(a, b->domain, b->code) && g_str_equal(a->message, b->message);
}

static void deliver_error(PxwPreview *self, const GError *error)
{
  if (same_error(error, self->error))
    return;
  g_clear_error(&self->error);
  self->error = error ? g_error_copy(error) : NULL;
  if (self->callbacks.error)
    self->callbacks.error(self->error, self->data);
}

static void deliver_status(PxwPreview *self, const PxwRenderReport *report,
                           const PxwTransportState *state)
{
  static const char *const no_devices[] = {NULL};
  const GArray *kernel_ms = report->painting.kernel_ms;
  gboolean moving = self->scene && (state->has_clock || report->animated);
  double rate =
      state->rate.denominator ? (double)state->rate.numerator / state->rate.denominator : 0;
  self->frame = report->painting.frame;
  self->n_frames = llround((double)state->duration / PXW_SECOND * rate);
  if (state->playing || state->opening)
    self->sought_frame = NO_FRAME;
  PxwPreviewStatus status = {
      .devices = report->devices ? (const char *const *)report->devices : no_devices,
      .device = report->device,
      .device_notice = report->device_notice,
      .route = report->route,
      .route_details = report->route_details,
      .failed_input = self->error && !self->scene_error ? state->failed_input : NULL,
      .node = self->scene ? self->scene->node : NULL,
      .width = report->painting.width,
      .height = report->painting.height,
      .reduction = MAX(report->painting.reduction, 1),
      .tier = report->tier,
      .building = report->building,
      .opening = state->opening,
      .moving = moving,
      .playing = state->playing,
      .seekable = moving && state->seekable,
      .position = (double)report->painting.time / PXW_SECOND,
      .duration = (double)state->duration / PXW_SECOND,
      .frame = self->frame,
      .n_frames = self->n_frames,
      .clock_rate = rate,
      .sound = state->sound,
      .frame_rate = moving && state->playing && !self->error ? report->frame_rate : 0,
      .recording = self->recorder != NULL,
      .recorded = self->recorder ? pxw_recorder_get_length(self->recorder) : 0,
      .frame_ms = report->painting.frame_ms,
      .kernel_ms = kernel_ms ? &g_array_index(kernel_ms, double, 0) : NULL,
      .n_kernels = kernel_ms ? kernel_ms->len : 0,
      .bandwidth = report->bandwidth,
  };
  if (self->callbacks.status)
    self->callbacks.status(&status, self->data);
}

static void deliver_recorded(PxwPreview *self)
{
  g_autoptr(GError) failure = NULL;
  if (!self->recorder || !pxw_recorder_has_ended(self->recorder, &failure))
    return;
  pxw_preview_replace_recorder(self, NULL);
  if (self->callbacks.recorded)
    self->callbacks.recorded(failure, self->data);
}

static void deliver_painting(const PxwPreview *self, const PxwPainting *painting)
{
  if (self->second_node && self->callbacks.second_picture)
    self->callbacks.second_picture(painting->second, self->data);
  if (self->callbacks.picture)
    self->callbacks.picture(painting->image, self->data);
}

static void deliver_views(const PxwPreview *self)
{
  const PxwPreviewCallbacks *callbacks = &self->callbacks;
  g_auto(PxwLookoutNews) news = pxw_lookout_take_news(self->lookout);
  if (self->scene && news.new_scope && callbacks->scope)
    callbacks->scope(news.scope, self->data);
  if (self->scene && news.new_probe && callbacks->probe)
    callbacks->probe(news.probe, self->data);
  if (self->scene && news.thumbnails && callbacks->thumbnails)
    callbacks->thumbnails(news.thumbnails, self->data);
  for (const GList *link = news.snapshots.head; link && callbacks->snapshot; link = link->next) {
    const PxwSnapshot *snapshot = link->data;
    callbacks->snapshot(snapshot->path, snapshot->error, self->data);
  }
}

void pxw_preview_deliver(PxwPreview *self)
{
  g_auto(PxwRenderReport) report = pxw_renderer_take_report(self->renderer);
  g_autoptr(GError) source_error = NULL;
  PxwTransportState state = pxw_transport_get_state(self->transport, &source_error);
  pxw_transport_set_animated(self->transport, report.animated && !report.error);
  int lead_in = report.compiled ? pxw_compiled_get_output(report.compiled, 0).lead_in : 0;
  pxw_transport_set_lead_in(self->transport, MAX(lead_in, 0)); /* a loop restarts instead */

  if (self->scene) {
    deliver_compiled(self, report.compiled);
    if (report.painting.image)
      deliver_painting(self, &report.painting);
  }
  deliver_views(self);
  const GError *input_error = self->scene_error ? self->scene_error : source_error;
  if (input_error || !report.error || !report.outdated)
    deliver_error(self, input_error ? input_error : report.error);
  deliver_recorded(self);
  deliver_status(self, &report, &state);
}
