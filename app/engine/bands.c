#include "engine/bands.h"

#include "engine/copy.h"
#include "engine/footprint.h"
#include "engine/frame-pool.h"
#include "graph/error.h"

#include <glib/gi18n-lib.h>

/* Bands start on even rows, so that they cut no row of 4:2:0 chroma in two. */
#define ROW_PAIR 2

typedef struct {
  const PxwRequest *request;
  PxwTiers *tiers;
  const PxwRunway *runway;
  gboolean fused;
  int height, overlap;
  int span;          /* the rows of a band, with its overlap */
  PxwResult *result; /* filled band by band */
} Cutter;

/* The request and the plan for some rows of the picture. */
typedef struct {
  int top, bottom;
  PxwEngineInput *inputs;
  PxwEngineOutput *outputs;
  PxwRequest request;
  PxwSetup *setup;
  PxwTier tier;
} Band;

static int round_down(int rows)
{
  return rows - rows % ROW_PAIR;
}

int pxw_bands_get_overlap(const PxwCompiled *whole)
{
  int reach = 0;
  for (int i = 0; i < pxw_compiled_get_plan(whole)->n_outputs; i++) {
    PxwImageInfo image = pxw_compiled_get_output(whole, i);
    if (image.row_reach < 0 || image.height != pxw_compiled_get_output(whole, 0).height)
      return -1;
    reach = MAX(reach, MIN(image.row_reach, image.height));
  }
  /* One more pair, since chroma is interpolated between its rows. */
  return round_down(reach + 1) + ROW_PAIR;
}

/* An input of another height is one that the outputs do not read. */
static PxwPicture *cut_input(const Cutter *self, const Band *band, PxwPicture *picture)
{
  const PxwFrame *frame = pxw_picture_get_frame(picture);
  pxw_picture_ref(picture);
  if (frame->height != self->height)
    return picture;
  PxwFrame rows = pxw_frame_get_rows(frame, band->top, band->bottom);
  return pxw_picture_wrap(&rows, (GDestroyNotify)pxw_picture_unref, picture);
}

static void free_band(Band *band)
{
  pxw_tier_clear(&band->tier);
  g_clear_pointer(&band->setup, pxw_setup_free);
  for (guint i = 0; i < band->request.n_inputs; i++)
    pxw_picture_unref(band->inputs[i].picture);
  g_free(band->inputs);
  g_free(band->outputs);
  g_free(band);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Band, free_band)

/* The band that gives the rows from `first` on, compiled. */
static Band *new_band(const Cutter *self, int first, GError **error)
{
  const PxwRequest *whole = self->request;
  g_autoptr(Band) band = g_new0(Band, 1);
  band->top = MAX(first - self->overlap, 0);
  band->bottom = band->top + MIN(self->span, self->height - band->top);
  /* The last is as high as the others, so that it takes the same blocks of memory. */
  band->top = MIN(band->top, round_down(MAX(self->height - self->span + 1, 0)));

  band->inputs = g_new(PxwEngineInput, whole->n_inputs);
  for (guint i = 0; i < whole->n_inputs; i++)
    band->inputs[i] =
        (PxwEngineInput){whole->inputs[i].node, cut_input(self, band, whole->inputs[i].picture)};
  band->outputs = g_new(PxwEngineOutput, whole->n_outputs);
  for (guint i = 0; i < whole->n_outputs; i++)
    band->outputs[i] = (PxwEngineOutput){whole->outputs[i].node, whole->outputs[i].format};
  band->request = *whole;
  band->request.inputs = band->inputs;
  band->request.outputs = band->outputs;
  band->request.height = band->bottom - band->top;

  band->setup = pxw_setup_new(&band->request);
  pxw_setup_place_band(band->setup, band->top, self->height);
  band->tier.fused = self->fused;
  return pxw_tiers_compile(self->tiers, &band->tier, band->setup, error) ? g_steal_pointer(&band)
                                                                         : NULL;
}

static PxwFootprint measure(const Cutter *self, const PxwTier *tier)
{
  return pxw_footprint_measure(pxw_compiled_get_plan(tier->compiled), self->request->time,
                               self->request->frame);
}

/* Memory is nearly proportional to the rows, so this takes few rounds. */
static gboolean choose_span(Cutter *self, PxwFootprint footprint, GError **error)
{
  const PxwDevice *device = self->runway->device;
  int least = 3 * self->overlap; /* below that, nearly all the work would be thrown away */
  self->span = self->height;

  for (double load; (load = pxw_footprint_get_load(&footprint, device, 1)) > 1;) {
    if (self->span <= least) {
      pxw_footprint_refuse(&footprint, device,
                           _("Smaller bands of rows are not possible. Use a narrower picture, a "
                             "smaller radius or another device."),
                           error);
      return FALSE;
    }
    self->span = MAX(round_down(MIN((int)(self->span / load), self->span - 1)), least);
    g_autoptr(Band) band = new_band(self, 0, error);
    if (!band)
      return FALSE;
    footprint = measure(self, &band->tier);
  }
  return TRUE;
}

static gboolean allocate_outputs(Cutter *self, GError **error)
{
  PxwResult *result = self->result;
  result->outputs = g_new(PxwPicture *, self->request->n_outputs);
  for (guint i = 0; i < self->request->n_outputs; i++) {
    int width = pxw_compiled_get_output(result->compiled, i).width;
    PxwFramePool *pool = pxw_frame_pool_new(&self->request->outputs[i].format, width, self->height);
    result->outputs[i] = pxw_frame_pool_take(pool, error);
    pxw_frame_pool_unref(pool);
    if (!result->outputs[i])
      return FALSE;
    result->n_outputs++;
  }
  return TRUE;
}

static void add_times(PxwResult *sum, const PxwResult *part)
{
  sum->times.upload += part->times.upload;
  sum->times.kernels += part->times.kernels;
  sum->times.download += part->times.download;
  guint n_kernels = MIN(pxw_compiled_get_kernels(sum->compiled)->len,
                        pxw_compiled_get_kernels(part->compiled)->len);
  for (guint i = 0; i < n_kernels; i++)
    sum->times.per_kernel[i] += part->times.per_kernel[i];
}

/* Draws the rows from `*next` on that one band gives, and moves `*next` past them. */
static gboolean draw_band(Cutter *self, int *next, GError **error)
{
  g_autoptr(Band) band = new_band(self, *next, error);
  if (!band || !pxw_tiers_start(self->tiers, &band->tier, band->setup, error))
    return FALSE;
  PxwFlight *flight = pxw_flight_start(&band->request, &band->tier, self->runway, error);
  g_autoptr(PxwResult) part = flight ? pxw_flight_finish(flight, error) : NULL;
  if (!part)
    return FALSE;

  int end = band->bottom == self->height ? self->height : band->bottom - self->overlap;
  for (guint i = 0; i < part->n_outputs; i++) {
    PxwFrame from = pxw_frame_get_rows(pxw_picture_get_frame(part->outputs[i]), *next - band->top,
                                       end - band->top);
    PxwFrame to = pxw_frame_get_rows(pxw_picture_get_frame(self->result->outputs[i]), *next, end);
    self->result->times.download += pxw_copy_frame(&to, &from);
  }
  add_times(self->result, part);
  self->result->n_bands++;
  *next = end;
  return TRUE;
}

static gboolean send_outputs_to_device(Cutter *self, GError **error)
{
  PxwPicture **outputs = self->result->outputs;
  for (guint i = 0; i < self->request->n_outputs; i++) {
    if (!self->request->outputs[i].on_device)
      continue;
    PxwPicture *sent = pxw_bus_send(self->runway->bus, pxw_picture_get_frame(outputs[i]), error);
    if (!sent)
      return FALSE;
    pxw_picture_unref(outputs[i]);
    outputs[i] = sent;
  }
  return TRUE;
}

PxwResult *pxw_bands_render(const PxwRequest *request, PxwTiers *tiers, const PxwTier *whole,
                            const PxwRunway *runway, GError **error)
{
  g_autoptr(PxwResult) result = pxw_result_new(request, whole);
  Cutter self = {
      .request = request,
      .tiers = tiers,
      .runway = runway,
      .fused = whole->fused,
      .height = pxw_compiled_get_output(whole->compiled, 0).height,
      .overlap = pxw_bands_get_overlap(whole->compiled),
      .result = result,
  };
  PxwFootprint footprint = measure(&self, whole);
  if (self.overlap < 0) {
    pxw_footprint_refuse(
        &footprint, runway->device,
        _("It cannot be done in bands of rows, as the graph resizes, turns, warps, delays, "
          "measures or Fourier-transforms it. Use a smaller picture or another device."),
        error);
    return NULL;
  }
  if (!choose_span(&self, footprint, error) || !allocate_outputs(&self, error))
    return NULL;

  result->n_bands = 0;
  for (int next = 0; next < self.height;)
    if (!draw_band(&self, &next, error))
      return NULL;
  return send_outputs_to_device(&self, error) ? g_steal_pointer(&result) : NULL;
}
