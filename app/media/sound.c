#include "media/sound.h"

#include <glib/gi18n-lib.h>

#include "media/sound-track.h"

/* Sound that leads the picture by less is an encoder's warm-up, and not worth a late first frame.
 */
#define LEAST_LEAD (PXW_SECOND / 10)
/* Containers round their times to this. */
#define ROUNDING (PXW_SECOND / 1000)

typedef struct {
  PxwSoundTrack *track;
  GstAppSrc *feeder;
  GPtrArray *headers; /* of GstBuffer, which come before the first packet */
  gboolean ended;
} Lane;

struct PxwSound {
  GPtrArray *lanes;
  gint64 origin, zero;
};

static void free_lane(gpointer data)
{
  Lane *lane = data;
  pxw_sound_track_free(lane->track);
  g_ptr_array_unref(lane->headers);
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

static gboolean open_lane(PxwSound *sound, const char *path, guint number,
                          const PxwSoundTarget *target, GCancellable *cancellable, GError **error)
{
  g_autoptr(GstCaps) accepted = gst_pad_template_get_caps(get_template(target));
  g_autoptr(GError) cause = NULL;
  PxwSoundTrack *track =
      pxw_sound_track_open(path, number, accepted, target->encoder, cancellable, &cause);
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
  Lane *lane = g_new0(Lane, 1);
  lane->track = track;
  lane->headers = g_ptr_array_new_with_free_func((GDestroyNotify)gst_buffer_unref);
  g_ptr_array_add(sound->lanes, lane);
  return take_headers(sound, lane, cancellable, error);
}

static gint64 choose_zero(const PxwSound *sound, gint64 start)
{
  gint64 earliest = 0, time;
  for (guint i = 0; i < sound->lanes->len; i++)
    if (peek(sound, sound->lanes->pdata[i], &time))
      earliest = MIN(earliest, time);
  /* What lies before the start of the file is hidden by an edit list. */
  earliest = MAX(earliest, -sound->origin);
  return start == 0 && earliest <= -LEAST_LEAD ? earliest : start;
}

/* Skips to the output's start, and gives the track a pad on the muxer if anything is left. */
static gboolean connect_lane(PxwSound *sound, Lane *lane, const PxwSoundTarget *target,
                             GCancellable *cancellable, GError **error)
{
  gint64 time;
  while (peek(sound, lane, &time) && time < sound->zero - ROUNDING)
    if (!pxw_sound_track_advance(lane->track, cancellable, error))
      return FALSE;
  lane->ended = !peek(sound, lane, &time);
  if (lane->ended)
    return TRUE;

  GstElement *feeder = pxw_pipeline_add(target->pipeline, "appsrc", error);
  if (!feeder)
    return FALSE;
  g_object_set(feeder, "caps", pxw_sound_track_get_caps(lane->track), "format", GST_FORMAT_TIME,
               "max-bytes", (guint64)0, NULL);
  lane->feeder = GST_APP_SRC(feeder);
  return gst_element_link_pads(feeder, "src", target->muxer, "audio_%u") ||
         pxw_fail_file(error, _("The container does not take the sound."));
}

PxwSound *pxw_sound_new(const PxwSoundInfo *info, gint64 start, const PxwSoundTarget *target,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr(PxwSound) sound = g_new0(PxwSound, 1);
  sound->lanes = g_ptr_array_new_with_free_func(free_lane);
  sound->origin = info->origin;

  for (guint i = 0; i < info->n_tracks; i++)
    if (!open_lane(sound, info->path, i, target, cancellable, error))
      return NULL;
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

static void push(const Lane *lane, GstBuffer *packet, gint64 time)
{
  GstBuffer *moved = gst_buffer_copy(packet);
  GST_BUFFER_PTS(moved) = GST_BUFFER_DTS(moved) = (GstClockTime)MAX(time, 0);
  gst_app_src_push_buffer(lane->feeder, moved);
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

    for (guint i = 0; i < lane->headers->len; i++)
      push(lane, lane->headers->pdata[i], time - sound->zero);
    g_ptr_array_set_size(lane->headers, 0);
    push(lane, packet, time - sound->zero);
    if (!pxw_sound_track_advance(lane->track, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pxw_sound_advance(PxwSound *sound, gint64 time, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < sound->lanes->len; i++)
    if (!advance_lane(sound, sound->lanes->pdata[i], time, cancellable, error))
      return FALSE;
  return TRUE;
}

void pxw_sound_end(PxwSound *sound)
{
  for (guint i = 0; i < sound->lanes->len; i++)
    end_lane(sound->lanes->pdata[i]);
}
