/* The render thread's work: at which size to paint, and what to report of it. */
#include "player/preview-renderer-private.h"

#include "engine/bandwidth.h"
#include "player/preview-plan.h"

/* After so long without a new picture, the preview is at rest. */
#define SETTLE_TIME (200 * G_TIME_SPAN_MILLISECOND)
/* The time for a picture that follows an edit, and the least for one that plays. */
#define EDIT_BUDGET (35 * G_TIME_SPAN_MILLISECOND)
#define MIN_PLAY_BUDGET ((double)G_TIME_SPAN_SECOND / 60)
/* While it plays reduced, so often a full-size picture is drawn until its kernels are timed. */
#define TIMING_PERIOD G_TIME_SPAN_SECOND

/* The report is changed between these two. */
static PxwRenderReport *begin_report(PxwRenderer *self)
{
  g_mutex_lock(&self->lock);
  return &self->report;
}

static void end_report(PxwRenderer *self)
{
  g_mutex_unlock(&self->lock);
  self->changed(self->data);
}

static void set_error(PxwRenderer *self, const GError *error)
{
  PxwRenderReport *report = &self->report;
  report->outdated = self->new_order && self->has_device;
  g_clear_error(&report->error);
  report->error = error ? g_error_copy(error) : NULL;
  report->building = FALSE;
}

static void report_error(PxwRenderer *self, const GError *error)
{
  begin_report(self);
  set_error(self, error);
  end_report(self);
}

void pxw_renderer_open_device(PxwRenderer *self)
{
  g_autoptr(GError) error = NULL;
  const PxwDeviceInfo *info = pxw_painter_open_device(self->painter, self->order->device, &error);
  self->has_device = info != NULL;
  self->has_kernels = FALSE;

  pxw_render_report_set_device(begin_report(self), self->order->device, info,
                               pxw_painter_get_display(self->painter));
  set_error(self, error);
  end_report(self);
}

/* Comes before painting, which may wait long for kernels. */
static void report_plan(PxwRenderer *self, PxwCompiled *compiled)
{
  const PxwCompiled *before = self->report.compiled; /* only this thread writes it */
  if (before == compiled && self->has_kernels)
    return;
  const PxwPlan *plan = pxw_compiled_get_plan(compiled);
  if (!before || !pxw_plan_same_programs(pxw_compiled_get_plan(before), plan))
    self->has_kernels = FALSE;
  gboolean animated = pxw_plan_reads_clock(plan);

  PxwRenderReport *report = begin_report(self);
  g_autoptr(PxwCompiled) replaced = report->compiled;
  report->compiled = pxw_compiled_ref(compiled);
  report->animated = animated;
  if (!self->has_kernels) {
    self->timed = self->foreseen = FALSE;
    report->building = !report->error;
    g_clear_pointer(&report->painting.kernel_ms, g_array_unref);
  }
  end_report(self);
}

/* The tier and the times stay those of the full-size plan, which is the one that is reported. */
static void report_painting(PxwRenderer *self, PxwPainting *painting)
{
  gboolean fusing = self->order->fusing;
  PxwRenderReport *report = begin_report(self);
  PxwPainting replaced = report->painting;
  if (painting->reduction > 1) {
    painting->fused = self->timed;
    painting->frame_ms = replaced.frame_ms;
    painting->kernel_ms = g_steal_pointer(&replaced.kernel_ms);
  }
  self->timed = !painting->fused == !fusing;
  report->painting = *painting;
  report->tier = painting->fused ? PXW_PREVIEW_TIER_FUSED : PXW_PREVIEW_TIER_UNFUSED;
  set_error(self, NULL);
  report->building = !self->timed;
  if (!self->moment_counted) /* an edit has the same moment painted again */
    pxw_rate_meter_count(&self->meter, self->moment->run, &report->frame_rate);
  self->moment_counted = TRUE;
  end_report(self);
  pxw_painting_clear(&replaced);
}

/* Fusing is turned off to see what it saves, and a wipe is there to compare details. */
static int choose_reduction(const PxwRenderer *self, const PxwImageInfo *info, gint64 now)
{
  gboolean must_time = self->playing && !self->timed && now > self->last_full_size + TIMING_PERIOD;
  if (!self->hurried || must_time || !self->order->fusing || self->order->scene->second_node)
    return 1;
  return pxw_pace_get_reduction(&self->pace, info->width, info->height, self->timed);
}

static void note_time(PxwRenderer *self, const PxwPainting *painting, gint64 start)
{
  gint64 now = g_get_monotonic_time();
  double frame_time = (double)self->moment->tick->duration / PXW_SECOND * G_TIME_SPAN_SECOND;
  double budget = self->playing ? MAX(frame_time, MIN_PLAY_BUDGET) : EDIT_BUDGET;
  pxw_pace_note(&self->pace, painting->reduction, (double)(now - start) / budget, painting->fused);
  if (painting->reduction == 1)
    self->last_full_size = now;
  self->settle_time = now + SETTLE_TIME;
}

static void show_lookout(const PxwRenderer *self, const PxwImageInfo *info)
{
  PxwMoment moment = *self->moment;
  moment.scene = self->order->scene;
  pxw_lookout_offer(self->lookout, &(PxwSight){
                                       .moment = &moment,
                                       .serial = self->serial,
                                       .device = pxw_painter_get_device(self->painter),
                                       .info = *info,
                                       .painter = info->lead_in != 0 ? self->painter : NULL,
                                       .playing = self->playing,
                                   });
}

static void prepare_for_drags(PxwRenderer *self, const PxwImageInfo *info)
{
  int reduction = pxw_pace_foresee_reduction(&self->pace, info->width, info->height);
  if (self->foreseen || !self->timed || !self->order->fusing || reduction == 1)
    return;
  self->foreseen = TRUE;
  pxw_painter_prepare_reduced(self->painter, self->moment, reduction);
}

static gboolean paint_picture(PxwRenderer *self, const PxwCompiled *compiled, GError **error)
{
  PxwImageInfo info = pxw_compiled_get_output(compiled, 0);
  gint64 start = g_get_monotonic_time();
  PxwPainting painting = {0};
  if (!pxw_painter_paint(self->painter, self->moment, self->order->fusing,
                         choose_reduction(self, &info, start), &painting, error))
    return FALSE;
  note_time(self, &painting, start);
  show_lookout(self, &info); /* first, so that a snapshot is never older than the picture */
  report_painting(self, &painting);
  prepare_for_drags(self, &info);
  return TRUE;
}

static void paint(PxwRenderer *self)
{
  g_autoptr(GError) error = NULL;
  PxwCompiled *compiled = pxw_painter_compile(self->painter, self->order->scene, self->moment->tick,
                                              self->order->fusing, &error);
  if (compiled)
    report_plan(self, compiled);
  if (compiled && self->moment->lead_in)
    pxw_painter_lead_in(self->painter, self->moment, self->order->fusing, &error);
  else
    self->has_kernels = compiled && paint_picture(self, compiled, &error);
  if (error)
    report_error(self, error);
}

/* Waits for a picture, so as not to delay it, and for the builds, which would disturb it. */
static void report_bandwidth(PxwRenderer *self)
{
  if (!self->has_kernels || self->report.building || self->report.bandwidth > 0)
    return;
  double bandwidth = pxw_device_measure_bandwidth(pxw_painter_get_device(self->painter));
  if (bandwidth > 0) {
    begin_report(self)->bandwidth = bandwidth;
    end_report(self);
  }
}

void pxw_renderer_update(PxwRenderer *self)
{
  /* A frame of a source that has gone could keep a camera busy. */
  if (self->moment && !pxw_scene_same_sources(self->order->scene, self->moment->scene)) {
    g_clear_pointer(&self->moment, pxw_moment_free);
    pxw_lookout_offer(self->lookout, NULL);
    pxw_painter_drop_moment(self->painter);
  }
  if (self->has_device && self->moment)
    paint(self);
  else if (self->has_device)
    report_error(self, NULL); /* any was about a scene that has gone */
  report_bandwidth(self);
}
