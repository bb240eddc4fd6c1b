#include "media/sound-track.h"

#include <glib/gi18n-lib.h>

#include "media/report.h"

#define QUEUED_PACKETS 32
#define BITS_PER_CHANNEL 96000
#define MAX_BITS 512000
#define AAC_PRIMING_SAMPLES 1024

typedef enum {
  ROUTE_COPY,
  ROUTE_UNWRAP_AAC, /* a copy without the framing of a broadcast stream */
  ROUTE_ENCODE,
} Route;

struct PxwSoundTrack {
  PxwPipeline *pipeline;
  GstElement *entry;     /* what the track's pad is linked to */
  GstElement *converter; /* what its decoder is linked to */
  GstAppSink *sink;
  guint number, n_seen;
  Route route;
  GstCaps *caps;
  GstSample *current;
  gint64 time;
  gint64 delay; /* that the encoder adds and does not take off its timestamps */
};

static void on_stream_found(GstElement *bin, GstPad *pad, gpointer data)
{
  PxwSoundTrack *track = data;
  if (pxw_pad_has_type(pad, "audio/") && track->n_seen++ == track->number)
    pxw_pad_link_if_free(pad, track->entry);
}

static void on_all_streams_found(GstElement *bin, gpointer data)
{
  const PxwSoundTrack *track = data;
  if (!pxw_element_is_fed(track->entry))
    pxw_pipeline_post_no_stream(bin, _("Its format is not known."));
}

static void on_decoded(GstElement *bin, GstPad *pad, gpointer data)
{
  pxw_pad_link_if_free(pad, ((PxwSoundTrack *)data)->converter);
}

static int get_field(const GstCaps *caps, const char *name, int fallback)
{
  gst_structure_get_int(gst_caps_get_structure(caps, 0), name, &fallback);
  return fallback;
}

static GstElement *add_unwrapper(PxwSoundTrack *track, GError **error)
{
  g_autoptr(GstCaps) raw = gst_caps_from_string("audio/mpeg, stream-format=raw");
  track->entry = pxw_pipeline_add(track->pipeline, "aacparse", error);
  return pxw_pipeline_append_caps(track->pipeline, track->entry, raw, error);
}

static GstElement *add_encoder(PxwSoundTrack *track, const char *name, GError **error)
{
  PxwPipeline *pipeline = track->pipeline;
  track->entry = pxw_pipeline_add(pipeline, "decodebin", error);
  track->converter = track->entry ? pxw_pipeline_add(pipeline, "audioconvert", error) : NULL;
  GstElement *resampler = pxw_pipeline_append(pipeline, track->converter, "audioresample", error);
  GstElement *encoder = pxw_pipeline_append(pipeline, resampler, name, error);
  if (!encoder)
    return NULL;

  g_signal_connect(track->entry, "pad-added", G_CALLBACK(on_decoded), track);
  int channels = CLAMP(get_field(track->caps, "channels", 2), 1, 8);
  g_autofree char *bitrate = g_strdup_printf("%d", MIN(channels * BITS_PER_CHANNEL, MAX_BITS));
  gst_util_set_object_arg(G_OBJECT(encoder), "bitrate", bitrate);
  return encoder;
}

static gboolean add_route(PxwSoundTrack *track, const char *encoder, GError **error)
{
  GstElement *sink;
  if (track->route == ROUTE_COPY) {
    sink = track->entry = pxw_pipeline_add(track->pipeline, "appsink", error);
  } else {
    GstElement *last = track->route == ROUTE_ENCODE ? add_encoder(track, encoder, error)
                                                    : add_unwrapper(track, error);
    sink = pxw_pipeline_append(track->pipeline, last, "appsink", error);
  }
  if (!sink)
    return FALSE;
  g_object_set(sink, "sync", FALSE, "max-buffers", QUEUED_PACKETS, NULL);
  track->sink = GST_APP_SINK(sink);
  return TRUE;
}

static void stop(PxwSoundTrack *track)
{
  g_clear_pointer(&track->current, gst_sample_unref);
  g_clear_pointer(&track->pipeline, pxw_pipeline_free);
}

/* Reads from the start by the track's route, up to the first packet. */
static gboolean start(PxwSoundTrack *track, const char *path, const char *encoder,
                      GCancellable *cancellable, GError **error)
{
  stop(track);
  track->n_seen = 0;
  track->time = 0;
  track->pipeline = pxw_pipeline_new(error);
  GstElement *file = track->pipeline ? pxw_pipeline_add(track->pipeline, "filesrc", error) : NULL;
  GstElement *parser = pxw_pipeline_append(track->pipeline, file, "parsebin", error);
  if (!parser || !add_route(track, encoder, error))
    return FALSE;

  g_object_set(file, "location", path, NULL);
  g_signal_connect(parser, "pad-added", G_CALLBACK(on_stream_found), track);
  g_signal_connect(parser, "no-more-pads", G_CALLBACK(on_all_streams_found), track);
  if (!pxw_pipeline_play(track->pipeline, NULL, error) ||
      !pxw_sound_track_advance(track, cancellable, error))
    return FALSE;
  if (!track->current)
    return pxw_fail_file(error, _("It is empty."));
  gst_caps_take(&track->caps, gst_caps_copy(gst_sample_get_caps(track->current)));
  return TRUE;
}

static gboolean is_aac(const GstCaps *caps)
{
  return pxw_caps_have_type(caps, "audio/mpeg") && get_field(caps, "mpegversion", 1) > 1;
}

static Route choose_route(const GstCaps *caps, const GstCaps *accepted)
{
  if (gst_caps_can_intersect(caps, accepted))
    return ROUTE_COPY;

  g_autoptr(GstCaps) adts = gst_caps_from_string("audio/mpeg, stream-format=adts");
  g_autoptr(GstCaps) aac = gst_caps_from_string("audio/mpeg, mpegversion=4");
  return is_aac(caps) && gst_caps_can_intersect(caps, adts) && gst_caps_can_intersect(aac, accepted)
             ? ROUTE_UNWRAP_AAC
             : ROUTE_ENCODE;
}

PxwSoundTrack *pxw_sound_track_open(const char *path, guint number, GstCaps *accepted,
                                    const char *encoder, GCancellable *cancellable, GError **error)
{
  g_autoptr(PxwSoundTrack) track = g_new0(PxwSoundTrack, 1);
  track->number = number;
  if (!start(track, path, encoder, cancellable, error))
    return NULL;

  track->route = choose_route(track->caps, accepted);
  if (track->route != ROUTE_COPY && !start(track, path, encoder, cancellable, error))
    return NULL;
  /* MPEG-2 AAC is a subset of MPEG-4's, which is all that MP4 names. */
  if (track->route == ROUTE_UNWRAP_AAC)
    gst_caps_set_simple(track->caps, "mpegversion", G_TYPE_INT, 4, NULL);
  if (track->route == ROUTE_ENCODE && is_aac(track->caps))
    track->delay = AAC_PRIMING_SAMPLES * GST_SECOND / get_field(track->caps, "rate", G_MAXINT);
  return g_steal_pointer(&track);
}

void pxw_sound_track_free(PxwSoundTrack *track)
{
  stop(track);
  gst_clear_caps(&track->caps);
  g_free(track);
}

gboolean pxw_sound_track_is_copied(const PxwSoundTrack *track)
{
  return track->route != ROUTE_ENCODE;
}

GstCaps *pxw_sound_track_get_caps(const PxwSoundTrack *track)
{
  return track->caps;
}

GstBuffer *pxw_sound_track_peek(const PxwSoundTrack *track, gint64 *time)
{
  *time = track->time - track->delay;
  return track->current ? gst_sample_get_buffer(track->current) : NULL;
}

gboolean pxw_sound_track_advance(PxwSoundTrack *track, GCancellable *cancellable, GError **error)
{
  GError *failure = NULL;
  gint64 time;

  g_clear_pointer(&track->current, gst_sample_unref);
  track->current =
      pxw_pipeline_pull(track->pipeline, track->sink, GST_CLOCK_TIME_NONE, cancellable, &failure);
  if (track->current && pxw_get_stream_time(track->current, &time))
    track->time = time;
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}
