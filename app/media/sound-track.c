#include "media/sound-track.h"

#include <gst/audio/audio.h>

#include "media/packets.h"

/* Enough for any decoder to settle. */
#define RUN_UP (GST_SECOND / 2)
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
  GstElement *channels;  /* the filter before its encoder */
  int n_decoded_channels;
  GstAppSink *sink;
  gint64 start;
  Route route;
  GstCaps *caps;
  GstTagList *tags;
  GstSample *current;
  gint64 time;
  gint64 delay; /* that the encoder adds and does not take off its timestamps */
};

/* By how much a buffer that passes `pad` starts before the track should. */
static gint64 measure_lead(PxwSoundTrack *track, GstPad *pad, GstBuffer *buffer)
{
  g_autoptr(GstEvent) event = gst_pad_get_sticky_event(pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment;
  gint64 time;
  if (!event || GST_BUFFER_FLAG_IS_SET(buffer, GST_BUFFER_FLAG_HEADER))
    return 0;
  gst_event_parse_segment(event, &segment);
  g_autoptr(GstSample) sample = gst_sample_new(buffer, NULL, segment, NULL);
  return pxw_pipeline_get_time(track->pipeline, sample, &time) && time < track->start
             ? track->start - time
             : 0;
}

/* Cuts uncompressed sound at the start. Drops packets long before it, so that none is decoded. */
static GstPadProbeReturn skip_to_start(GstPad *pad, GstPadProbeInfo *info, gpointer track)
{
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER(info);
  GstClockTime lead = (GstClockTime)measure_lead(track, pad, buffer);
  if (lead == 0)
    return GST_PAD_PROBE_OK;

  g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
  GstAudioInfo audio;
  if (!caps || !pxw_caps_have_type(caps, "audio/x-raw") || !gst_audio_info_from_caps(&audio, caps))
    return lead > RUN_UP ? GST_PAD_PROBE_DROP : GST_PAD_PROBE_OK;

  GstSegment wanted;
  gst_segment_init(&wanted, GST_FORMAT_TIME);
  wanted.start = buffer->pts + lead;
  GST_PAD_PROBE_INFO_DATA(info) = gst_audio_buffer_clip(buffer, &wanted, audio.rate, audio.bpf);
  return GST_PAD_PROBE_INFO_DATA(info) ? GST_PAD_PROBE_OK : GST_PAD_PROBE_HANDLED;
}

static void skip_at(PxwSoundTrack *track, GstElement *element)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "sink");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, skip_to_start, track, NULL);
}

static int get_field(const GstCaps *caps, const char *name, int fallback)
{
  gst_structure_get_int(gst_caps_get_structure(caps, 0), name, &fallback);
  return fallback;
}

/* Left alone, the converter takes the encoder's first offer, mono, if none has the same layout. */
static void keep_most_channels(PxwSoundTrack *track)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(track->channels, "src");
  g_autoptr(GstCaps) offered = gst_pad_peer_query_caps(pad, NULL);
  for (int n = track->n_decoded_channels; n > 0; n--) {
    g_autoptr(GstCaps) caps = gst_caps_new_simple("audio/x-raw", "channels", G_TYPE_INT, n, NULL);
    if (gst_caps_can_intersect(caps, offered)) {
      g_object_set(track->channels, "caps", caps, NULL);
      return;
    }
  }
}

static void on_decoded(GstElement *bin, GstPad *pad, gpointer data)
{
  PxwSoundTrack *track = data;
  g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
  track->n_decoded_channels = caps ? get_field(caps, "channels", 0) : 0;
  keep_most_channels(track);
  pxw_pad_link_if_free(pad, track->converter);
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
  track->channels = pxw_pipeline_append(pipeline, resampler, "capsfilter", error);
  GstElement *encoder = pxw_pipeline_append(pipeline, track->channels, name, error);
  if (!encoder)
    return NULL;

  skip_at(track, track->converter);
  g_signal_connect(track->entry, "pad-added", G_CALLBACK(on_decoded), track);
  int channels = CLAMP(get_field(track->caps, "channels", 2), 1, 8);
  g_autofree char *bitrate = g_strdup_printf("%d", MIN(channels * BITS_PER_CHANNEL, MAX_BITS));
  gst_util_set_object_arg(G_OBJECT(encoder), "bitrate", bitrate);
  return encoder;
}

static gboolean add_route(PxwSoundTrack *track, const char *encoder, GError **error)
{
  GstElement *sink = track->entry = pxw_packets_add_sink(track->pipeline, error);
  if (!sink)
    return FALSE;
  track->sink = GST_APP_SINK(sink);
  if (track->route == ROUTE_COPY)
    return TRUE;

  GstElement *last = track->route == ROUTE_ENCODE ? add_encoder(track, encoder, error)
                                                  : add_unwrapper(track, error);
  return last && gst_element_link(last, sink);
}

static void stop(PxwSoundTrack *track)
{
  g_clear_pointer(&track->current, gst_sample_unref);
  if (track->pipeline)
    pxw_pipeline_reset(track->pipeline); /* first, as its threads look at it through the track */
  g_clear_pointer(&track->pipeline, pxw_pipeline_free);
}

/* Reads by the track's route, up to the first packet that is wanted. */
static gboolean start(PxwSoundTrack *track, const PxwSoundTrackRequest *request,
                      GCancellable *cancellable, GError **error)
{
  stop(track);
  track->time = 0;
  track->pipeline = pxw_pipeline_new(error);
  if (!track->pipeline || !add_route(track, request->encoder, error) ||
      !pxw_packets_feed(track->pipeline, request->path, "audio/", request->number, track->entry,
                        error))
    return FALSE;

  skip_at(track, track->entry);
  if (!pxw_pipeline_play(track->pipeline, NULL, error) ||
      !pxw_sound_track_advance(track, cancellable, error))
    return FALSE;
  gst_caps_take(&track->caps,
                track->current ? gst_caps_copy(gst_sample_get_caps(track->current)) : NULL);
  return TRUE;
}

/* Tags for the whole file, and those on the encoding, are left behind. */
static void read_tags(PxwSoundTrack *track)
{
  static const char *const names[] = {GST_TAG_LANGUAGE_CODE, GST_TAG_TITLE};
  g_autoptr(GstPad) pad = gst_element_get_static_pad(track->entry, "sink");

  for (guint i = 0;; i++) {
    g_autoptr(GstEvent) event = gst_pad_get_sticky_event(pad, GST_EVENT_TAG, i);
    GstTagList *tags;
    if (!event)
      return;
    gst_event_parse_tag(event, &tags);
    for (guint k = 0; k < G_N_ELEMENTS(names); k++) {
      const GValue *value = gst_tag_list_get_value_index(tags, names[k], 0);
      if (value && gst_tag_list_get_scope(tags) == GST_TAG_SCOPE_STREAM)
        gst_tag_list_add_value(track->tags, GST_TAG_MERGE_KEEP, names[k], value);
    }
  }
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

PxwSoundTrack *pxw_sound_track_open(const PxwSoundTrackRequest *request, GCancellable *cancellable,
                                    GError **error)
{
  g_autoptr(PxwSoundTrack) track = g_new0(PxwSoundTrack, 1);
  track->start = request->start;
  track->tags = gst_tag_list_new_empty();
  if (!start(track, request, cancellable, error))
    return NULL;

  read_tags(track);
  track->route = track->caps ? choose_route(track->caps, request->accepted) : ROUTE_COPY;
  if (track->route != ROUTE_COPY && !start(track, request, cancellable, error))
    return NULL;
  if (!track->caps)
    return g_steal_pointer(&track);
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
  gst_tag_list_unref(track->tags);
  g_free(track);
}

static char *get_stream_id(const PxwSoundTrack *track)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(track->entry, "sink");
  return gst_pad_get_stream_id(pad);
}

int pxw_sound_track_compare(const PxwSoundTrack *a, const PxwSoundTrack *b)
{
  g_autofree char *first = get_stream_id(a);
  g_autofree char *second = get_stream_id(b);
  return g_strcmp0(first, second);
}

gboolean pxw_sound_track_is_copied(const PxwSoundTrack *track)
{
  return track->route != ROUTE_ENCODE;
}

int pxw_sound_track_get_downmix(const PxwSoundTrack *track)
{
  int n_channels = track->caps ? get_field(track->caps, "channels", 0) : 0;
  return n_channels < track->n_decoded_channels ? n_channels : 0;
}

GstCaps *pxw_sound_track_get_caps(const PxwSoundTrack *track)
{
  return track->caps;
}

GstTagList *pxw_sound_track_get_tags(const PxwSoundTrack *track)
{
  return track->tags;
}

gint64 pxw_sound_track_get_delay(const PxwSoundTrack *track)
{
  return track->delay;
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
  if (track->current && pxw_pipeline_get_time(track->pipeline, track->current, &time))
    track->time = time;
  if (failure)
    g_propagate_error(error, failure);
  return !failure;
}
