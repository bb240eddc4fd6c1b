#include "cli/bench-timing.h"

#include "engine/engine.h"
#include "engine/median.h"
#include "graph/error.h"
#include "runtime/copier.h"

#include <glib/gi18n-lib.h>

#define FRAME_RATE 30.0

/* How long a measurement goes on: within the counts, until the time is spent. */
typedef struct {
  guint least, most;
  double share; /* of the time for the kernels */
} Effort;

static const Effort warm_up_effort = {1, 20, 0.1};
static const Effort kernel_effort = {3, 100, 1};
static const Effort transfer_effort = {PXW_ENGINE_DEPTH, 100, 0.3};

typedef struct {
  double seconds;
  PxwEngine *engine;
  PxwCopier *copier;
  PxwRequest request;
  PxwEngineInput *inputs;
  PxwEngineOutput *outputs;
  GPtrArray *pictures; /* the random PxwPicture of each input */
  GPtrArray *series;   /* of GArray of double, as below */
} Bench;

enum {
  SERIES_FRAME,
  SERIES_WITH_TRANSFERS,
  SERIES_FIRST_COPY,
  SERIES_FIRST_KERNEL = SERIES_FIRST_COPY + PXW_COPIER_WAYS,
};

static void clear_bench(Bench *bench)
{
  g_clear_pointer(&bench->engine, pxw_engine_free);
  g_clear_pointer(&bench->copier, pxw_copier_free);
  for (guint i = 0; i < bench->request.n_inputs; i++)
    g_clear_pointer(&bench->inputs[i].picture, pxw_picture_unref);
  g_free(bench->inputs);
  g_free(bench->outputs);
  g_ptr_array_unref(bench->pictures);
  g_ptr_array_unref(bench->series);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Bench, clear_bench)

void pxw_bench_times_clear(PxwBenchTimes *times)
{
  g_clear_pointer(&times->compiled, pxw_compiled_unref);
  g_clear_pointer(&times->per_kernel, g_free);
}

static gboolean goes_on(const Bench *bench, const Effort *effort, guint count, gint64 start)
{
  double spent = (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND;
  return count < effort->least || (count < effort->most && spent < effort->share * bench->seconds);
}

static double milliseconds_since(gint64 start)
{
  return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}

static void record(Bench *bench, guint series, double value)
{
  while (bench->series->len <= series)
    g_ptr_array_add(bench->series, g_array_new(FALSE, FALSE, sizeof(double)));
  g_array_append_val(bench->series->pdata[series], value);
}

static double median(Bench *bench, guint series)
{
  GArray *values = bench->series->pdata[series];
  return pxw_median(&g_array_index(values, double, 0), values->len);
}

static gsize count_frame_bytes(const PxwTrial *trial)
{
  return pxw_frame_count_bytes(
      &(PxwFrame){trial->format, trial->options.width, trial->options.height});
}

static void fill_randomly(void *pixels, gsize n_words, const PxwFormat *format, GRand *random)
{
  for (gsize i = 0; i < n_words; i++)
    if (format->layout == PXW_LAYOUT_RGBAF)
      ((float *)pixels)[i] = (float)g_rand_int(random) / (float)G_MAXUINT32;
    else
      ((guint32 *)pixels)[i] = g_rand_int(random);
}

static PxwPicture *make_random_picture(const PxwTrial *trial, GRand *random, GError **error)
{
  gsize n_words = (count_frame_bytes(trial) + sizeof(guint32) - 1) / sizeof(guint32);
  char *memory = g_try_malloc(n_words * sizeof(guint32) + PXW_GPU_ROW_ALIGNMENT);
  if (!memory) {
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_DEVICE,
                        _("There is not enough memory for the pictures. Use a smaller --size."));
    return NULL;
  }
  /* Aligned, as decoders give their frames. */
  char *pixels = memory + -(guintptr)memory % PXW_GPU_ROW_ALIGNMENT;
  fill_randomly(pixels, n_words, &trial->format, random);

  PxwFrame frame = {trial->format, trial->options.width, trial->options.height};
  for (int plane = 0; plane < pxw_format_count_planes(&frame.format); plane++) {
    frame.planes[plane] = pixels;
    frame.strides[plane] = pxw_format_row_bytes(&frame.format, plane, frame.width);
    pixels += frame.strides[plane] * pxw_format_count_rows(&frame.format, plane, frame.height);
  }
  return pxw_picture_wrap(&frame, g_free, memory);
}

/* Gives the inputs new pictures of the same pixels, which the engine has to upload. */
static void renew_inputs(Bench *bench)
{
  for (guint i = 0; i < bench->request.n_inputs; i++) {
    g_clear_pointer(&bench->inputs[i].picture, pxw_picture_unref);
    bench->inputs[i].picture =
        pxw_picture_wrap(pxw_picture_get_frame(bench->pictures->pdata[i]), NULL, NULL);
  }
}

static gboolean make_request(Bench *bench, const PxwTrial *trial, GError **error)
{
  guint n_inputs = g_strv_length(trial->inputs), n_outputs = g_strv_length(trial->outputs);
  bench->inputs = g_new0(PxwEngineInput, n_inputs);
  bench->outputs = g_new0(PxwEngineOutput, n_outputs);
  bench->request = (PxwRequest){
      .graph = trial->graph,
      .inputs = bench->inputs,
      .n_inputs = n_inputs,
      .outputs = bench->outputs,
      .n_outputs = n_outputs,
      .width = trial->options.width,
      .height = trial->options.height,
  };
  for (guint i = 0; i < n_outputs; i++)
    bench->outputs[i] = (PxwEngineOutput){
        trial->outputs[i], pxw_trial_get_output_format(trial, i, trial->format), .on_device = TRUE};

  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < n_inputs; i++) {
    PxwPicture *picture = make_random_picture(trial, random, error);
    if (!picture)
      return FALSE;
    g_ptr_array_add(bench->pictures, picture);
    bench->inputs[i].node = trial->inputs[i];
  }
  renew_inputs(bench);
  return TRUE;
}

static gboolean submit_next(Bench *bench, GError **error)
{
  bench->request.time = (double)bench->request.frame / FRAME_RATE;
  gboolean ok = pxw_engine_submit(bench->engine, &bench->request, error);
  bench->request.frame++;
  return ok;
}

static gboolean collect(Bench *bench, GError **error)
{
  g_autoptr(PxwResult) result = pxw_engine_collect(bench->engine, error);
  return result != NULL;
}

static gboolean time_frame_and_copy(Bench *bench, guint way, GError **error)
{
  g_autoptr(PxwResult) result =
      submit_next(bench, error) ? pxw_engine_collect(bench->engine, error) : NULL;
  double copy = 0;
  if (!result || !pxw_copier_run(bench->copier, way, &copy, error))
    return FALSE;
  record(bench, SERIES_FRAME, result->times.kernels);
  record(bench, SERIES_FIRST_COPY + way, copy);
  for (guint i = 0; i < pxw_compiled_get_kernels(result->compiled)->len; i++)
    record(bench, SERIES_FIRST_KERNEL + i, result->times.per_kernel[i]);
  return TRUE;
}

/* Frames and copies take turns, so that both meet the same clock speeds and caches. */
static gboolean time_kernels(Bench *bench, const Effort *effort, GError **error)
{
  g_ptr_array_set_size(bench->series, 0);
  gint64 start = g_get_monotonic_time();
  for (guint round = 0; goes_on(bench, effort, round, start); round++)
    for (guint way = 0; way < PXW_COPIER_WAYS; way++)
      if (!time_frame_and_copy(bench, way, error))
        return FALSE;
  return TRUE;
}

static gboolean time_single_frames(Bench *bench, GError **error)
{
  gint64 start = g_get_monotonic_time();
  for (guint count = 0; goes_on(bench, &transfer_effort, count, start); count++) {
    renew_inputs(bench);
    gint64 frame_start = g_get_monotonic_time();
    if (!submit_next(bench, error) || !collect(bench, error))
      return FALSE;
    record(bench, SERIES_WITH_TRANSFERS, milliseconds_since(frame_start));
  }
  return TRUE;
}

static gboolean time_pipeline(Bench *bench, const Effort *effort, double *each, GError **error)
{
  gint64 start = g_get_monotonic_time();
  guint count = 0;
  for (; count < PXW_ENGINE_DEPTH || goes_on(bench, effort, count, start); count++) {
    renew_inputs(bench);
    if (!submit_next(bench, error) ||
        (pxw_engine_count_in_flight(bench->engine) == PXW_ENGINE_DEPTH && !collect(bench, error)))
      return FALSE;
  }
  while (pxw_engine_count_in_flight(bench->engine) > 0)
    if (!collect(bench, error))
      return FALSE;
  *each = milliseconds_since(start) / count;
  return TRUE;
}

static gboolean time_transfers(Bench *bench, double *pipelined, GError **error)
{
  for (guint i = 0; i < bench->request.n_outputs; i++)
    bench->outputs[i].on_device = FALSE;
  return time_pipeline(bench, &warm_up_effort, pipelined, error) &&
         time_pipeline(bench, &transfer_effort, pipelined, error) &&
         time_single_frames(bench, error);
}

static void summarize(Bench *bench, PxwBenchTimes *times)
{
  times->compiled = pxw_compiled_ref(pxw_engine_get_compiled(bench->engine));
  times->runs = ((GArray *)bench->series->pdata[SERIES_FRAME])->len;
  times->frame = median(bench, SERIES_FRAME);
  times->with_transfers = median(bench, SERIES_WITH_TRANSFERS);
  times->copy = G_MAXDOUBLE;
  for (guint way = 0; way < PXW_COPIER_WAYS; way++)
    times->copy = MIN(times->copy, median(bench, SERIES_FIRST_COPY + way));

  guint n_kernels = pxw_compiled_get_kernels(times->compiled)->len;
  times->per_kernel = g_new(double, n_kernels);
  for (guint i = 0; i < n_kernels; i++)
    times->per_kernel[i] = median(bench, SERIES_FIRST_KERNEL + i);
}

gboolean pxw_bench_measure(const PxwTrial *trial, double seconds, PxwBenchTimes *times,
                           GError **error)
{
  g_auto(Bench) bench = {
      .seconds = seconds,
      .pictures = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_picture_unref),
      .series = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
  };
  /* First, as it refuses a size beyond the device before any pixel is made. */
  bench.copier = pxw_copier_new(trial->device, count_frame_bytes(trial), error);
  if (bench.copier)
    bench.engine = pxw_engine_new(
        trial->device, trial->options.no_fuse ? PXW_ENGINE_UNFUSED : PXW_ENGINE_FUSED, error);
  if (!bench.engine || !make_request(&bench, trial, error) ||
      !time_kernels(&bench, &warm_up_effort, error) ||
      !time_kernels(&bench, &kernel_effort, error) ||
      !time_transfers(&bench, &times->pipelined, error))
    return FALSE;
  summarize(&bench, times);
  return TRUE;
}
