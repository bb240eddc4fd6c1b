#include "media/speaker.h"

#include <string.h>

#include "media/packets.h"

/* Lips look wrong at about this much. */
#define MAX_DRIFT ((gint64)(120 * GST_MSECOND))
/* A picture that jumps again within this time is being scrubbed, or is too slow for its sound. */
#define STEADY_SPAN G_TIME_SPAN_SECOND
#define MAX_STALL G_TIME_SPAN_SECOND
#define PREROLL_PATIENCE (20 * GST_SECOND)

typedef struct {
  const char *path; /* interned; NULL for silence */
  gint64 origin;
  gint64 time;  /* of the picture, in nanoseconds */
  gint64 given; /* when that was so, on the monotonic clock */
} Cue;

struct PxwSpeaker {
  GThread *thread;
  GMutex lock; /* guards the next three */
  GCond changed;
  Cue cue;
  gboolean fresh, quitting;

  /* The thread's own. */
  GstElement *sink;
  const char *path;      /* the file that was last opened, or that failed to */
  PxwPipeline *pipeline; /* NULL after a failure */
  Cue pace;              /* the cue at the picture's last jump */
  gboolean unsteady, playing;
};

static gint64 predict(const Cue *cue, gint64 now)
{
  return cue->time + (now - cue->given) * (gint64)GST_USECOND;
}

/* Not autoaudiosink: some of the libraries that it tries complain on standard error. */
static GstElement *open_device(void)
{
  static const char *const factories[] = {"pulsesink", "alsasink", "wasapisink", "osxaudiosink"};

  for (guint i = 0; i < G_N_ELEMENTS(factories); i++) {
    GstElement *sink = gst_element_factory_make(factories[i], NULL);
    if (!sink)
      continue;
    gst_object_ref_sink(sink);
    if (gst_element_set_state(sink, GST_STATE_READY) == GST_STATE_CHANGE_SUCCESS)
      return sink;
    gst_element_set_state(sink, GST_STATE_NULL);
    gst_object_unref(sink);
  }
  return NULL;
}

/* Pictures stay undecoded, and nothing reaches for the network. */
static int on_autoplug_select(GstElement *bin, GstPad *pad, GstCaps *caps,
                              GstElementFactory *factory, gpointer data)
{
  const char *kind = gst_element_factory_get_metadata(factory, GST_ELEMENT_METADATA_KLASS);
  gboolean unwanted =
      pxw_factory_follows_addresses(factory) || (strstr(kind, "Decoder") && !strstr(kind, "Audio"));
  return unwanted ? PXW_AUTOPLUG_EXPOSE : PXW_AUTOPLUG_TRY;
}

static void on_stream_found(GstElement *bin, GstPad *pad, gpointer converter)
{
  if (pxw_pad_has_type(pad, "audio/x-raw"))
    pxw_pad_link_if_free(pad, converter);
}

static gboolean wait_for_preroll(PxwPipeline *pipeline)
{
  return gst_element_get_state(pipeline->element, NULL, NULL, PREROLL_PATIENCE) ==
         GST_STATE_CHANGE_SUCCESS;
}

static PxwPipeline *open_file(const char *path, GstElement *given_sink)
{
  g_autoptr(PxwPipeline) pipeline = pxw_pipeline_new(NULL);
  if (!pipeline)
    return NULL;
  GstElement *file = pxw_packets_add_file(pipeline, path, NULL);
  GstElement *decoder = pxw_pipeline_append(pipeline, file, "decodebin", NULL);
  GstElement *converter = pxw_pipeline_add(pipeline, "audioconvert", NULL);
  GstElement *resampler = pxw_pipeline_append(pipeline, converter, "audioresample", NULL);
  if (!decoder || !resampler)
    return NULL;
  g_autoptr(GstElement) sink = given_sink ? gst_object_ref(given_sink) : open_device();
  if (!sink || !gst_bin_add(GST_BIN(pipeline->element), sink) || !gst_element_link(resampler, sink))
    return NULL;

  g_signal_connect(decoder, "autoplug-select", G_CALLBACK(on_autoplug_select), NULL);
  g_signal_connect(decoder, "pad-added", G_CALLBACK(on_stream_found), converter);
  gst_element_set_state(pipeline->element, GST_STATE_PAUSED);
  return wait_for_preroll(pipeline) ? g_steal_pointer(&pipeline) : NULL;
}

static void set_playing(PxwSpeaker *self, gboolean playing)
{
  if (self->playing != playing)
    gst_element_set_state(self->pipeline->element, playing ? GST_STATE_PLAYING : GST_STATE_PAUSED);
  self->playing = playing;
}

static void close_file(PxwSpeaker *self)
{
  g_clear_pointer(&self->pipeline, pxw_pipeline_free);
  self->playing = self->unsteady = FALSE;
  self->pace = (Cue){0};
}

static gboolean keeps_pace(PxwSpeaker *self, const Cue *cue)
{
  gboolean jumped_lately = self->pace.path && cue->given - self->pace.given < STEADY_SPAN;
  gboolean jumps =
      !self->pace.path || ABS(cue->time - predict(&self->pace, cue->given)) > MAX_DRIFT;
  self->unsteady = jumped_lately && (jumps || self->unsteady);
  if (jumps)
    self->pace = *cue;
  return !self->unsteady;
}

static void catch_up(PxwSpeaker *self, const Cue *cue)
{
  GstElement *element = self->pipeline->element;
  /* matroskademux already counts from the earliest packet. */
  gint64 origin = g_atomic_int_get(&self->pipeline->matroska) ? 0 : cue->origin;
  gint64 wanted = MAX(0, origin + predict(cue, g_get_monotonic_time())), heard;
  gboolean known = gst_element_query_position(element, GST_FORMAT_TIME, &heard);
  if (self->playing && (!known || ABS(heard - wanted) <= MAX_DRIFT))
    return;
  if (self->pipeline->ended && known && wanted >= heard)
    return; /* the sound is shorter than the picture */

  self->pipeline->ended = FALSE;
  if (gst_element_seek_simple(element, GST_FORMAT_TIME,
                              GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, wanted) &&
      wait_for_preroll(self->pipeline))
    set_playing(self, TRUE);
  else
    close_file(self);
}

static void obey(PxwSpeaker *self, const Cue *cue)
{
  if (cue->path != self->path) {
    close_file(self);
    self->path = cue->path;
    self->pipeline = cue->path ? open_file(cue->path, self->sink) : NULL;
  }
  if (!self->pipeline)
    return;
  if (!pxw_pipeline_check(self->pipeline, 0, NULL))
    close_file(self);
  else if (keeps_pace(self, cue))
    catch_up(self, cue);
  else
    set_playing(self, FALSE);
}

/* FALSE when it is time to quit. */
static gboolean take_cue(PxwSpeaker *self, Cue *cue)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  gint64 deadline = g_get_monotonic_time() + MAX_STALL;
  while (!self->fresh && !self->quitting) {
    if (!self->playing)
      g_cond_wait(&self->changed, &self->lock);
    else if (!g_cond_wait_until(&self->changed, &self->lock, deadline))
      break;
  }
  *cue = self->fresh ? self->cue : (Cue){0};
  self->fresh = FALSE;
  return !self->quitting;
}

static gpointer run(gpointer data)
{
  PxwSpeaker *self = data;
  for (Cue cue; take_cue(self, &cue);)
    obey(self, &cue);
  close_file(self);
  return NULL;
}

static void give_cue(PxwSpeaker *self, Cue cue)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  /* The same frame again says nothing new, and would look like a picture that lags. */
  if (cue.path == self->cue.path && cue.time == self->cue.time)
    return;
  self->cue = cue;
  self->fresh = TRUE;
  g_cond_signal(&self->changed);
}

void pxw_speaker_follow(PxwSpeaker *self, const PxwSoundInfo *sound, double seconds)
{
  give_cue(self, (Cue){.path = sound->n_tracks > 0 ? g_intern_string(sound->path) : NULL,
                       .origin = sound->origin,
                       .time = (gint64)(seconds * GST_SECOND),
                       .given = g_get_monotonic_time()});
}

void pxw_speaker_hush(PxwSpeaker *self)
{
  give_cue(self, (Cue){0});
}

PxwSpeaker *pxw_speaker_new(GObject *sink)
{
  PxwSpeaker *self = g_new0(PxwSpeaker, 1);
  self->sink = sink ? gst_object_ref_sink(GST_ELEMENT(sink)) : NULL;
  g_mutex_init(&self->lock);
  g_cond_init(&self->changed);
  self->thread = g_thread_new("speaker", run, self);
  return self;
}

void pxw_speaker_free(PxwSpeaker *self)
{
  g_mutex_lock(&self->lock);
  self->quitting = TRUE;
  g_cond_signal(&self->changed);
  g_mutex_unlock(&self->lock);
  g_thread_join(self->thread);

  gst_clear_object(&self->sink);
  g_cond_clear(&self->changed);
  g_mutex_clear(&self->lock);
  g_free(self);
}
