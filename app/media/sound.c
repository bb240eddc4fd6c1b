#include "media/sound.h"

#include <glib/gi18n-lib.h>

#include "media/mp4.h"
#include "media/sound-track.h"

/* What a decoder needs of the sound before a cut; Opus asks for the most, 80 ms. */
#define PREROLL (PXW_SECOND / 10)

typedef struct {
  PxwSoundTrack *track;
  GstAppSrc *feeder;
  GPtrArray *headers; /* of GstBuffer, which come before the first packet */
  GPtrArray *preroll; /* the same, but with their timestamps */
  gint64 zero;        /* the time that becomes timestamp 0 */
  PxwMp4Edit *edit;   /* NULL if the container cannot hide any sound */
  gboolean ended;
} Lane;

struct PxwSound {
  GPtrArray *lanes;
  gint64 origin, zero;
  gint64 reached; /* by the frames */
};

static void free_lane(gpointer data)
{
  Lane *lane = data;
  pxw_sound_track_free(lane->track);
  g_ptr_array_unref(lane->headers);
  g_ptr_array_unref(lane->preroll);
  g_free(lane);
}

static GstBuffer *peek(const PxwSound *sound, const Lane *lane, gint64 *time)
{
  GstBuffer *packet = pxw_sound_track_peek(lane->track, time);
  *time -= sound->origin;
  return packet;
}

static gboolean take_headers(PxwSound *sound, Lane *lane, GCancellable *cancellable, GError **error)
{
  gint64 time;
  for (GstBuffer *packet; (packet = peek(sound, lane, &time)) &&
                          GST_BUFFER_FLAG_IS_SET(packet, GST_BUFFER_FLAG_HEADER);) {
    g_ptr_array_add(lane->headers, gst_buffer_ref(packet));
    if (!pxw_sound_track_advance(lane->track, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

static GstPadTemplate *get_template(const PxwSoundTarget *target)
{
  return gst_element_get_pad_template(target->muxer, "audio_%u");
}

static gboolean open_lane(PxwSound *sound, const char *path, guint number, gint64 start,
                          const PxwSoundTarget *target, GCancellable *cancellable, GError **error)
{
  g_autoptr(GstCaps) accepted = gst_pad_template_get_caps(get_template(target));
  PxwSoundTrackRequest request = {
      .path = path,
      .number = number,
      .accepted = accepted,
      .encoder = target->encoder,
      .start = start > 0 ? sound->origin + start : G_MININT64,
  };
  g_autoptr(GError) cause = NULL;
  PxwSoundTrack *track = pxw_sound_track_open(&request, cancellable, &cause);
  if (!track) {
    if (!pxw_check_canceled(cancellable, error))
      return FALSE;
    pxw_notify(target->notifier, _("Sound track %u is left out of '%s': %s"), number + 1,
               target->name, cause->message);
    return TRUE;
  }

  if (!pxw_sound_track_is_copied(track))
    pxw_notify(target->notifier,
               _("Sound track %u is re-encoded, as '%s' cannot hold it as it is."), number + 1,
               target->name);
  if (pxw_sound_track_get_downmix(track))
    pxw_notify(target->notifier,
               _("Sound track %u is mixed down to %d channels. A .mkv file would keep them all."),
               number + 1, pxw_sound_track_get_downmix(track));
  Lane *lane = g_new0(Lane, 1);
  lane->track = track;
  lane->headers = g_ptr_array_new_with_free_func((GDestroyNotify)gst_buffer_unref);
  lane->preroll = g_ptr_array_new_with_free_func((GDestroyNotify)gst_buffer_unref);
  g_ptr_array_add(sound->lanes, lane);
  return take_headers(sound, lane, cancellable, error);
}

static gint64 choose_zero(const PxwSound *sound, gint64 start)
{
  gint64 earliest = 0, time;
  for (guint i = 0; i < sound->lanes->len; i++) {
    const Lane *lane = sound->lanes->pdata[i];
    if (peek(sound, lane, &time))
      earliest = MIN(earliest, time + pxw_sound_track_get_delay(lane->track));
  }
  /* What lies before the start of the file is hidden by an edit list. */
  earliest = MAX(earliest, -sound->origin);
  return start == 0 && earliest < -PXW_TIME_ROUNDING ? earliest : start;
}

static GstBuffer *stamp(const Lane *lane, GstBuffer *packet, gint64 time)
{
  GstBuffer *moved = gst_buffer_copy(packet);
  GST_BUFFER_PTS(moved) = GST_BUFFER_DTS(moved) = (GstClockTime)MAX(time - lane->zero, 0);
  return moved;
}

/* Passes over the packets that start before the output does. Where they can be hidden, the last few
 * are kept, so that the sound is whole from its first sample. */
static gboolean skip_to_zero(PxwSound *sound, Lane *lane, gboolean can_hide,
                             GCancellable *cancellable, GError **error)
{
  gint64 time;
  lane->zero = sound->zero;
  for (GstBuffer *packet;
       (packet = peek(sound, lane, &time)) && time < sound->zero - PXW_TIME_ROUNDING;) {
    if (can_hide && time >= sound->zero - PREROLL) {
      lane->zero = MIN(lane->zero, time);
      g_ptr_array_add(lane->preroll, stamp(lane, packet, time));
    }
    if (!pxw_sound_track_advance(lane->track, cancellable, error))
      return FALSE;
  }
  lane->ended = !peek(sound, lane, &time);
  return TRUE;
}

static GstPadProbeReturn send_tags(GstPad *pad, GstPadProbeInfo *info, gpointer tags)
{
  gst_pad_push_event(pad, gst_event_new_tag(gst_tag_list_ref(tags)));
  return GST_PAD_PROBE_REMOVE;
}

/* Gives the track a pad on the muxer, if any of it lies in the output. */
static gboolean connect_lane(PxwSound *sound, Lane *lane, const PxwSoundTarget *target,
                             GCancellable *cancellable, GError **error)
{
  gboolean can_hide = pxw_mp4_is_muxer(target->muxer);
  if (!skip_to_zero(sound, lane, can_hide, cancellable, error))
    return FALSE;
  if (lane->ended)
    return TRUE;

  GstElement *feeder = pxw_pipeline_add(target->pipeline, "appsrc", error);
  if (!feeder)
    return FALSE;
  g_autoptr(GstCaps) caps = gst_caps_copy(pxw_sound_track_get_caps(lane->track));
  /* From Opus's header, mp4mux takes the length of the warm-up with its bytes swapped. */
  if (can_hide && pxw_caps_have_type(caps, "audio/x-opus"))
    gst_structure_remove_field(gst_caps_get_structure(caps, 0), "streamheader");
  g_object_set(feeder, "caps", caps, "format", GST_FORMAT_TIME, "max-bytes", (guint64)0, NULL);
  lane->feeder = GST_APP_SRC(feeder);
  g_autoptr(GstPad) pad = gst_element_get_static_pad(feeder, "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, send_tags,
                    gst_tag_list_ref(pxw_sound_track_get_tags(lane->track)),
                    (GDestroyNotify)gst_tag_list_unref);
  if (!gst_element_link_pads(feeder, "src", target->muxer, "audio_%u"))
    return pxw_fail_file(error, _("The container does not take the sound."));
  if (can_hide) {
    lane->edit = pxw_mp4_edit_last_track(target->muxer);
    lane->edit->hidden = sound->zero - lane->zero;
  }
  return TRUE;
}

static int compare_lanes(gconstpointer a, gconstpointer b)
{
  return pxw_sound_track_compare((*(Lane *const *)a)->track, (*(Lane *const *)b)->track);
}

PxwSound *pxw_sound_new(const PxwSoundInfo *info, gint64 start, const PxwSoundTarget *target,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr(PxwSound) sound = g_new0(PxwSound, 1);
  sound->lanes = g_ptr_array_new_with_free_func(free_lane);
  sound->origin = info->origin;

  for (guint i = 0; i < info->n_tracks; i++)
    if (!open_lane(sound, info->path, i, start, target, cancellable, error))
      return NULL;
  g_ptr_array_sort(sound->lanes, compare_lanes);
  sound->zero = choose_zero(sound, start);
  for (guint i = 0; i < sound->lanes->len; i++)
    if (!connect_lane(sound, sound->lanes->pdata[i], target, cancellable, error))
      return NULL;
  return g_steal_pointer(&sound);
}

void pxw_sound_free(PxwSound *sound)
{
  g_ptr_array_unref(sound->lanes);
  g_free(sound);
}

gint64 pxw_sound_get_zero(const PxwSound *sound)
{
  return sound->zero;
}

/* The first packet takes along what has waited for it. */
static void push(const Lane *lane, GstBuffer *packet, gint64 time)
{
  gint64 first_time = lane->preroll->len > 0 ? lane->zero : time;
  for (guint i = 0; i < lane->headers->len; i++)
    gst_app_src_push_buffer(lane->feeder, stamp(lane, lane->headers->pdata[i], first_time));
  for (guint i = 0; i < lane->preroll->len; i++)
    gst_app_src_push_buffer(lane->feeder, gst_buffer_ref(lane->preroll->pdata[i]));
  g_ptr_array_set_size(lane->headers, 0);
  g_ptr_array_set_size(lane->preroll, 0);
  gst_app_src_push_buffer(lane->feeder, stamp(lane, packet, time));
}

static void end_lane(Lane *lane)
{
  if (!lane->ended)
    gst_app_src_end_of_stream(lane->feeder);
  lane->ended = TRUE;
}

static gboolean advance_lane(PxwSound *sound, Lane *lane, gint64 limit, GCancellable *cancellable,
                             GError **error)
{
  while (!lane->ended) {
    gint64 time;
    GstBuffer *packet = peek(sound, lane, &time);
    if (!packet) {
      end_lane(lane);
      break;
    }
    if (time >= limit)
      break;

    push(lane, packet, time);
    if (!pxw_sound_track_advance(lane->track, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pxw_sound_advance(PxwSound *sound, gint64 time, GCancellable *cancellable, GError **error)
{
  sound->reached = time;
  for (guint i = 0; i < sound->lanes->len; i++)
    if (!advance_lane(sound, sound->lanes->pdata[i], time, cancellable, error))
      return FALSE;
  return TRUE;
}

gboolean pxw_sound_has_run_dry(const PxwSound *sound)
{
  for (guint i = 0; i < sound->lanes->len; i++) {
    const Lane *lane = sound->lanes->pdata[i];
    if (!lane->ended && gst_app_src_get_current_level_buffers(lane->feeder) == 0)
      return TRUE;
  }
  return FALSE;
}

void pxw_sound_end(PxwSound *sound)
{
  for (guint i = 0; i < sound->lanes->len; i++) {
    Lane *lane = sound->lanes->pdata[i];
    if (lane->edit && !lane->ended)
      lane->edit->end = sound->reached - sound->zero;
    end_lane(lane);
  }
}
