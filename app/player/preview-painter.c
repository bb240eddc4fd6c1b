#include "player/preview-painter.h"

#include "engine/engine.h"

static const PxwFormat display_format = {.layout = PXW_LAYOUT_RGBA8};

struct PxwPainter {
  PxwPainterCallbacks callbacks;
  gpointer data;
  PxwDisplay *display;
  /* Apart, so that each keeps its plan and its builds while another draws. */
  PxwEngine *reduced_engine, *second_engine;
  guint take; /* of the last moment */

  GMutex engine_lock; /* guards this block */
  PxwEngine *engine;
  PxwMoment *remembered; /* the last that it drew, if that depends on earlier ones */
  gboolean awaits_build;

  /* The last plan, and what it was made from. */
  PxwCompiled *compiled;
  PxwScene *scene;
  PxwCompileInput *inputs;
};

PxwPainter *pxw_painter_new(const PxwGlContext *gl, const PxwPainterCallbacks *callbacks,
                            gpointer data)
{
  PxwPainter *self = g_new0(PxwPainter, 1);
  self->callbacks = *callbacks;
  self->data = data;
  g_mutex_init(&self->engine_lock);
  self->display = pxw_display_new(gl, callbacks->room, data);
  return self;
}

static void forget_plan(PxwPainter *self)
{
  g_clear_pointer(&self->compiled, pxw_compiled_unref);
  g_clear_pointer(&self->scene, pxw_scene_unref);
  g_clear_pointer(&self->inputs, g_free);
}

static void close_device(PxwPainter *self)
{
  forget_plan(self);
  pxw_painter_drop_moment(self); /* after which the engine is not lent */
  g_clear_pointer(&self->engine, pxw_engine_free);
  g_clear_pointer(&self->reduced_engine, pxw_engine_free);
  g_clear_pointer(&self->second_engine, pxw_engine_free);
}

void pxw_painter_free(PxwPainter *self)
{
  close_device(self);
  pxw_display_free(self->display);
  g_mutex_clear(&self->engine_lock);
  g_free(self);
}

PxwDisplay *pxw_painter_get_display(const PxwPainter *self)
{
  return self->display;
}

const PxwDeviceInfo *pxw_painter_open_device(PxwPainter *self, const char *choice, GError **error)
{
  close_device(self);
  const PxwDeviceInfo *info = pxw_device_find(choice, error);
  g_autoptr(PxwDevice) device = info ? pxw_display_open_device(self->display, info, error) : NULL;
  self->engine = device ? pxw_engine_new(device, PXW_ENGINE_TWO_TIERS, error) : NULL;
  if (!self->engine)
    return NULL;
  pxw_engine_set_ready_func(self->engine, self->callbacks.built, self->data);
  return info;
}

PxwDevice *pxw_painter_get_device(const PxwPainter *self)
{
  return pxw_engine_get_device(self->engine);
}

static const char *get_input_node(const PxwScene *scene, guint input)
{
  return ((const PxwSceneInput *)scene->inputs->pdata[input])->node;
}

static gboolean plan_fits(const PxwPainter *self, const PxwScene *scene, const PxwTick *tick)
{
  if (!self->compiled || self->scene != scene)
    return FALSE;
  for (guint i = 0; i < tick->n_pictures; i++) {
    const PxwFrame *frame = pxw_picture_get_frame(tick->pictures[i]);
    const PxwCompileInput *input = &self->inputs[i];
    if (input->width != frame->width || input->height != frame->height ||
        !pxw_format_equal(&input->format, &frame->format))
      return FALSE;
  }
  return TRUE;
}

PxwCompiled *pxw_painter_compile(PxwPainter *self, PxwScene *scene, const PxwTick *tick,
                                 gboolean fusing, GError **error)
{
  if (plan_fits(self, scene, tick) && pxw_compiled_is_fused(self->compiled) == !!fusing)
    return self->compiled;
  forget_plan(self);
  self->scene = pxw_scene_ref(scene);
  self->inputs = g_new0(PxwCompileInput, tick->n_pictures);
  for (guint i = 0; i < tick->n_pictures; i++) {
    const PxwFrame *frame = pxw_picture_get_frame(tick->pictures[i]);
    self->inputs[i] =
        (PxwCompileInput){get_input_node(scene, i), frame->format, frame->width, frame->height};
  }
  PxwCompileOptions options = {
      .target = pxw_device_get_target(pxw_engine_get_device(self->engine)),
      .inputs = self->inputs,
      .n_inputs = tick->n_pictures,
      .outputs = &(PxwCompileOutput){scene->node, display_format},
      .n_outputs = 1,
      .no_fuse = !fusing,
      .listing = PXW_LISTING_READABLE,
  };
  self->compiled = pxw_compile(scene->graph, &options, error);
  return self->compiled;
}

void pxw_painting_clear(PxwPainting *painting)
{
  g_clear_pointer(&painting->image, pxw_display_image_unref);
  g_clear_pointer(&painting->second, pxw_pixels_unref);
  g_clear_pointer(&painting->kernel_ms, g_array_unref);
  *painting = (PxwPainting){0};
}

static PxwEngineOutput describe_output(const PxwPainter *self)
{
  return (PxwEngineOutput){self->scene->node, display_format,
                           pxw_display_wants_on_device(self->display)};
}

/* FALSE if there is none to be had. */
static gboolean ensure_engine(const PxwPainter *self, PxwEngine **engine)
{
  if (!*engine)
    *engine = pxw_engine_new(pxw_painter_get_device(self), PXW_ENGINE_TWO_TIERS, NULL);
  return *engine != NULL;
}

static PxwRequest make_reduced_request(const PxwPainter *self, const PxwMoment *moment,
                                       int reduction, const PxwEngineInput *inputs,
                                       const PxwEngineOutput *output)
{
  PxwRequest request = pxw_moment_make_request(moment, self->scene, inputs, output);
  request.reduction = reduction;
  return request;
}

/* Whether it can be drawn at once. The kernels that it lacks are built in the background. */
static gboolean prepare_reduced(PxwPainter *self, const PxwRequest *request)
{
  return pxw_compiled_get_output(self->compiled, 0).scalable &&
         ensure_engine(self, &self->reduced_engine) &&
         pxw_engine_prepare(self->reduced_engine, request);
}

/* NULL if there is no picture to be had at once. */
static PxwResult *render_reduced(PxwPainter *self, const PxwMoment *moment, int reduction)
{
  g_autofree PxwEngineInput *inputs = pxw_moment_list_inputs(moment, self->scene);
  PxwEngineOutput output = describe_output(self);
  PxwRequest request = make_reduced_request(self, moment, reduction, inputs, &output);
  if (!prepare_reduced(self, &request))
    return NULL;
  PxwResult *result = pxw_engine_render(self->reduced_engine, &request, NULL);
  pxw_engine_release_inputs(self->reduced_engine);
  return result;
}

static PxwResult *render_with(const PxwPainter *self, PxwEngine *engine, const PxwMoment *moment,
                              const PxwEngineOutput *output, GError **error)
{
  if (self->take != moment->take)
    pxw_engine_forget_past(engine);
  g_autofree PxwEngineInput *inputs = pxw_moment_list_inputs(moment, self->scene);
  PxwRequest request = pxw_moment_make_request(moment, self->scene, inputs, output);
  return pxw_engine_render(engine, &request, error);
}

static PxwResult *render_full(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                              GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->engine_lock);
  pxw_engine_set_mode(self->engine, fusing ? PXW_ENGINE_TWO_TIERS : PXW_ENGINE_UNFUSED);
  PxwEngineOutput output = describe_output(self);
  PxwResult *result = render_with(self, self->engine, moment, &output, error);
  self->awaits_build = result && fusing && !result->fused;
  g_clear_pointer(&self->remembered, pxw_moment_free);
  if (result && pxw_compiled_get_output(self->compiled, 0).lead_in != 0)
    self->remembered = pxw_moment_copy(moment, self->scene);
  return result;
}

static PxwPixels *render_second(PxwPainter *self, const PxwMoment *moment)
{
  if (!self->scene->second_node || !ensure_engine(self, &self->second_engine))
    return NULL;
  PxwEngineOutput output = {.node = self->scene->second_node, .format = display_format};
  g_autoptr(PxwResult) result = render_with(self, self->second_engine, moment, &output, NULL);
  pxw_engine_release_inputs(self->second_engine);
  return result ? pxw_pixels_new(result->outputs[0]) : NULL;
}

static PxwDisplayImage *present(PxwPainter *self, const PxwMoment *moment, const PxwResult *result,
                                GError **error)
{
  PxwImageInfo info = pxw_compiled_get_output(result->compiled, 0);
  double stored =
      (double)moment->main.pixel_aspect.numerator / moment->main.pixel_aspect.denominator;
  double pixel_aspect = info.turned ? 1 / stored : stored;
  return pxw_display_present(self->display, result->outputs[0], info.opaque, pixel_aspect, error);
}

gboolean pxw_painter_paint(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                           int reduction, PxwPainting *painting, GError **error)
{
  g_autoptr(PxwResult) result = reduction > 1 ? render_reduced(self, moment, reduction) : NULL;
  if (!result) {
    reduction = 1;
    result = render_full(self, moment, fusing, error);
  }
  PxwDisplayImage *image = result ? present(self, moment, result, error) : NULL;
  if (!image)
    return FALSE;
  PxwImageInfo full = pxw_compiled_get_output(self->compiled, 0);
  *painting = (PxwPainting){
      .image = image,
      .second = render_second(self, moment),
      .width = full.width,
      .height = full.height,
      .reduction = reduction,
      .fused = result->fused,
      .frame_ms = result->times.kernels,
      .time = moment->tick->time,
      .frame = moment->tick->index,
  };
  self->take = moment->take;
  if ((result->fused || !fusing) && reduction == 1) {
    painting->kernel_ms = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(painting->kernel_ms, result->times.per_kernel,
                        pxw_compiled_get_kernels(result->compiled)->len);
  }
  return TRUE;
}

gboolean pxw_painter_lead_in(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                             GError **error)
{
  g_autoptr(PxwResult) result = render_full(self, moment, fusing, error);
  g_autoptr(PxwPixels) unseen = render_second(self, moment);
  self->take = moment->take;
  return result != NULL;
}

PxwEngine *pxw_painter_lend(PxwPainter *self, PxwMoment **moment)
{
  g_mutex_lock(&self->engine_lock);
  if (!self->remembered) {
    g_mutex_unlock(&self->engine_lock);
    return NULL;
  }
  g_clear_pointer(moment, pxw_moment_free);
  *moment = pxw_moment_copy(self->remembered, self->remembered->scene);
  return self->engine;
}

void pxw_painter_take_back(PxwPainter *self)
{
  /* Another request has called that build off, and painting again asks for it anew. */
  gboolean must_repaint = self->awaits_build;
  g_mutex_unlock(&self->engine_lock);
  if (must_repaint)
    self->callbacks.built(self->data);
}

void pxw_painter_drop_moment(PxwPainter *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->engine_lock);
  g_clear_pointer(&self->remembered, pxw_moment_free);
}

void pxw_painter_prepare_reduced(PxwPainter *self, const PxwMoment *moment, int reduction)
{
  g_autofree PxwEngineInput *inputs = pxw_moment_list_inputs(moment, self->scene);
  PxwEngineOutput output = describe_output(self);
  PxwRequest request = make_reduced_request(self, moment, reduction, inputs, &output);
  prepare_reduced(self, &request);
}

void pxw_painter_prebuild(PxwPainter *self)
{
  pxw_engine_prebuild_library(self->engine);
}
