#include "player/preview-painter.h"

#include "engine/bandwidth.h"
#include "engine/engine.h"

static const PxwFormat display_format = {.layout = PXW_LAYOUT_RGBA8};

struct PxwPainter {
  PxwPainterCallbacks callbacks;
  gpointer data;
  PxwDisplay *display;
  PxwEngine *engine;
  guint take; /* of the last moment */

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
  g_clear_pointer(&self->engine, pxw_engine_free);
}

void pxw_painter_free(PxwPainter *self)
{
  close_device(self);
  pxw_display_free(self->display);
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
  };
  self->compiled = pxw_compile(scene->graph, &options, error);
  return self->compiled;
}

void pxw_painting_clear(PxwPainting *painting)
{
  g_clear_pointer(&painting->image, pxw_display_image_unref);
  g_clear_pointer(&painting->kernel_ms, g_array_unref);
  *painting = (PxwPainting){0};
}

static PxwResult *render(PxwPainter *self, const PxwMoment *moment, gboolean fusing, GError **error)
{
  pxw_engine_set_mode(self->engine, fusing ? PXW_ENGINE_TWO_TIERS : PXW_ENGINE_UNFUSED);
  if (self->take != moment->take)
    pxw_engine_forget_past(self->engine);
  self->take = moment->take;

  g_autofree PxwEngineInput *inputs = pxw_moment_list_inputs(moment, self->scene);
  PxwEngineOutput output = {
      .node = self->scene->node,
      .format = display_format,
      .on_device = pxw_display_wants_on_device(self->display),
  };
  PxwRequest request = pxw_moment_make_request(moment, self->scene, inputs, &output);
  return pxw_engine_render(self->engine, &request, error);
}

gboolean pxw_painter_paint(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                           PxwPainting *painting, GError **error)
{
  g_autoptr(PxwResult) result = render(self, moment, fusing, error);
  if (!result)
    return FALSE;
  PxwImageInfo info = pxw_compiled_get_output(result->compiled, 0);
  double stored =
      (double)moment->main.pixel_aspect.numerator / moment->main.pixel_aspect.denominator;
  double pixel_aspect = info.turned ? 1 / stored : stored;
  PxwDisplayImage *image =
      pxw_display_present(self->display, result->outputs[0], info.opaque, pixel_aspect, error);
  if (!image)
    return FALSE;
  *painting = (PxwPainting){
      .image = image,
      .width = info.width,
      .height = info.height,
      .reduction = 1,
      .fused = result->fused,
      .frame_ms = result->times.kernels,
      .time = moment->tick->time,
      .frame = moment->tick->index,
  };
  if (result->fused || !fusing) {
    painting->kernel_ms = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_append_vals(painting->kernel_ms, result->times.per_kernel,
                        pxw_compiled_get_kernels(result->compiled)->len);
  }
  return TRUE;
}

gboolean pxw_painter_lead_in(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                             GError **error)
{
  g_autoptr(PxwResult) result = render(self, moment, fusing, error);
  return result != NULL;
}

double pxw_painter_measure_bandwidth(PxwPainter *self)
{
  return pxw_device_measure_bandwidth(pxw_engine_get_device(self->engine));
}

void pxw_painter_prebuild(PxwPainter *self)
{
  pxw_engine_prebuild_library(self->engine);
}
