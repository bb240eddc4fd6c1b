/* Boxes and their fields are those of ISO/IEC 14496-12. Numbers are changed in place, as the header
 * passes between two elements. */
#include "media/mp4.h"

#include <string.h>

#include "media/file-bytes.h"

#define BOX_HEADER_SIZE 8
#define SHORT_TRACK_RATIO 5
#define UNEDITED_KEY "pixweld-unedited-video"

/* The contents of a box, or a number in it. Empty if there is none. */
typedef struct {
  guint8 *bytes;
  gsize size;
} Span;

static Span slice(Span span, gsize offset, gsize size)
{
  return offset <= span.size && size <= span.size - offset && size > 0
             ? (Span){span.bytes + offset, size}
             : (Span){0};
}

static guint64 get_number(Span field)
{
  return pxw_bytes_get_number(field.bytes, field.size);
}

static void set_number(Span field, guint64 value)
{
  for (gsize i = field.size; i-- > 0; value >>= 8)
    field.bytes[i] = (guint8)value;
}

static gboolean has_name(Span field, const char *name)
{
  return field.size == 4 && memcmp(field.bytes, name, 4) == 0;
}

/* Takes boxes off the front of `rest`, up to the first of this type. */
static Span take_box(Span *rest, const char *type)
{
  for (;;) {
    Span box = slice(*rest, 0, get_number(slice(*rest, 0, 4)));
    if (box.size < BOX_HEADER_SIZE)
      return (Span){0};
    *rest = slice(*rest, box.size, rest->size - box.size);
    if (has_name(slice(box, 4, 4), type))
      return slice(box, BOX_HEADER_SIZE, box.size - BOX_HEADER_SIZE);
  }
}

static Span find_box(Span parent, const char *type)
{
  return take_box(&parent, type);
}

/* The size of the times in a box, which its version sets. */
static gsize get_width(Span box)
{
  return get_number(slice(box, 0, 1)) == 1 ? 8 : 4;
}

/* Of 'mvhd' and 'mdhd'. */
static guint64 get_timescale(Span header)
{
  return MAX(get_number(slice(header, 4 + 2 * get_width(header), 4)), 1);
}

static Span find_duration(Span header)
{
  return slice(header, 8 + 2 * get_width(header), get_width(header));
}

/* In the movie's ticks. */
static Span find_track_duration(Span track)
{
  Span header = find_box(track, "tkhd");
  return slice(header, 12 + 2 * get_width(header), get_width(header));
}

static guint64 get_length(Span header)
{
  return gst_util_uint64_scale(get_number(find_duration(header)), GST_SECOND,
                               get_timescale(header));
}

static guint64 to_ticks(Span header, guint64 time)
{
  return gst_util_uint64_scale_round(time, get_timescale(header), GST_SECOND);
}

static Span find_media_header(Span track)
{
  return find_box(find_box(track, "mdia"), "mdhd");
}

static gboolean has_kind(Span track, const char *kind)
{
  return has_name(slice(find_box(find_box(track, "mdia"), "hdlr"), 8, 4), kind);
}

/* Calls `change` if the probe's buffer is a movie's header. */
static GstPadProbeReturn change_movie(GstPadProbeInfo *info, void (*change)(Span, gpointer),
                                      gpointer data)
{
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER(info);
  GstMapInfo map;
  if (!buffer || gst_buffer_get_size(buffer) <= BOX_HEADER_SIZE ||
      gst_buffer_memcmp(buffer, 4, "moov", 4) != 0)
    return GST_PAD_PROBE_OK;

  GST_PAD_PROBE_INFO_DATA(info) = buffer = gst_buffer_make_writable(buffer);
  if (gst_buffer_map(buffer, &map, GST_MAP_READWRITE)) {
    change(find_box((Span){map.data, map.size}, "moov"), data);
    gst_buffer_unmap(buffer, &map);
  }
  return GST_PAD_PROBE_OK;
}

/* A track still ends with its last sample, whatever length it declares. */
static void stretch_if_short(Span header, guint64 movie_length)
{
  if (get_length(header) <= movie_length / SHORT_TRACK_RATIO)
    set_number(find_duration(header), MIN(to_ticks(header, movie_length), G_MAXINT32));
}

static Span find_longest_video(Span movie)
{
  Span longest = {0};
  for (Span track; (track = take_box(&movie, "trak")).size > 0;)
    if (has_kind(track, "vide") &&
        (longest.size == 0 ||
         get_length(find_media_header(track)) > get_length(find_media_header(longest))))
      longest = track;
  return longest;
}

static void examine_movie(Span movie, gpointer file)
{
  Span video = find_longest_video(movie);
  g_object_set_data(file, UNEDITED_KEY, GINT_TO_POINTER(find_box(video, "edts").size == 0));
  if (find_box(movie, "mvex").size > 0)
    return; /* a fragmented movie keeps all its tracks */

  guint64 length = get_length(find_box(movie, "mvhd"));
  stretch_if_short(find_media_header(video), length);
  for (Span track; (track = take_box(&movie, "trak")).size > 0;)
    if (has_kind(track, "soun"))
      stretch_if_short(find_media_header(track), length);
}

static GstPadProbeReturn on_read(GstPad *pad, GstPadProbeInfo *info, gpointer file)
{
  return change_movie(info, examine_movie, file);
}

void pxw_mp4_keep_short_tracks(GstElement *file)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(file, "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, on_read, file, NULL);
}

gboolean pxw_mp4_has_unedited_video(GstElement *file)
{
  return g_object_get_data(G_OBJECT(file), UNEDITED_KEY) != NULL;
}

gboolean pxw_mp4_is_muxer(GstElement *muxer)
{
  return g_object_class_find_property(G_OBJECT_GET_CLASS(muxer), "movie-timescale") != NULL;
}

typedef struct {
  PxwMp4Edit edit;
  guint id;
} TrackEdit;

static Span find_track(Span movie, guint id)
{
  for (Span track; (track = take_box(&movie, "trak")).size > 0;) {
    Span header = find_box(track, "tkhd");
    if (get_number(slice(header, 4 + 2 * get_width(header), 4)) == id)
      return track;
  }
  return (Span){0};
}

static void measure_movie(Span movie)
{
  Span duration = find_duration(find_box(movie, "mvhd"));
  guint64 longest = 0;
  for (Span track; (track = take_box(&movie, "trak")).size > 0;)
    longest = MAX(longest, get_number(find_track_duration(track)));
  set_number(duration, longest);
}

/* The muxer writes one edit for the whole track, after an empty one if the track starts late. */
static void apply_edit(Span movie, gpointer data)
{
  const TrackEdit *wanted = data;
  Span clock = find_box(movie, "mvhd"), track = find_track(movie, wanted->id);
  Span list = find_box(find_box(track, "edts"), "elst");
  guint64 n_edits = get_number(slice(list, 4, 4));
  if (n_edits != 1 && n_edits != 2)
    return;

  gsize width = get_width(list), last = 8 + (n_edits - 1) * (2 * width + 4);
  Span length = slice(list, last, width), media_start = slice(list, last + width, width);
  guint64 start = n_edits == 2 ? get_number(slice(list, 8, width)) : 0;
  guint64 hidden = to_ticks(clock, (guint64)wanted->edit.hidden);
  guint64 end = MIN(start + get_number(length) - MIN(hidden, get_number(length)),
                    to_ticks(clock, (guint64)wanted->edit.end));
  if (end <= start)
    return;

  set_number(length, end - start);
  set_number(media_start, get_number(media_start) +
                              to_ticks(find_media_header(track), (guint64)wanted->edit.hidden));
  set_number(find_track_duration(track), end);
  measure_movie(movie);
}

static GstPadProbeReturn on_written(GstPad *pad, GstPadProbeInfo *info, gpointer edit)
{
  return change_movie(info, apply_edit, edit);
}

PxwMp4Edit *pxw_mp4_edit_last_track(GstElement *muxer)
{
  TrackEdit *wanted = g_new(TrackEdit, 1);
  *wanted = (TrackEdit){.edit.end = G_MAXINT64, .id = muxer->numsinkpads};
  g_autoptr(GstPad) pad = gst_element_get_static_pad(muxer, "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, on_written, wanted, g_free);
  return &wanted->edit;
}

typedef struct {
  PxwMp4Edit *edit;
  gboolean started;
  GstClockTimeDiff delay;   /* from decoding the first frame to showing it */
  GstClockTime latest, end; /* of the frame that shows last so far */
} Reordering;

static gint64 to_running_time(GstPad *pad, GstClockTime stamp)
{
  g_autoptr(GstEvent) event = gst_pad_get_sticky_event(pad, GST_EVENT_SEGMENT, 0);
  const GstSegment *segment;
  gst_event_parse_segment(event, &segment);
  return (gint64)MIN(gst_segment_to_running_time(segment, GST_FORMAT_TIME, stamp), G_MAXINT64);
}

/* The muxer heeds only the last packet's duration, so each gets the one that it needs if it is the
 * last. Where even none would be too long, the edit ends the track. */
static GstPadProbeReturn reach_to_end(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  Reordering *order = data;
  GstBuffer *packet = GST_PAD_PROBE_INFO_BUFFER(info);
  if (!GST_BUFFER_PTS_IS_VALID(packet) || !GST_BUFFER_DTS_IS_VALID(packet) ||
      !GST_BUFFER_DURATION_IS_VALID(packet))
    return GST_PAD_PROBE_OK;

  if (!order->started)
    order->delay = GST_CLOCK_DIFF(packet->dts, packet->pts);
  order->started = TRUE;
  if (packet->pts >= order->latest) {
    order->latest = packet->pts;
    order->end = packet->pts + packet->duration;
    order->edit->end = to_running_time(pad, order->end);
  }
  GstClockTimeDiff rest = GST_CLOCK_DIFF(packet->dts, order->end) - order->delay;
  if (rest > 0) {
    GST_PAD_PROBE_INFO_DATA(info) = packet = gst_buffer_make_writable(packet);
    packet->duration = (GstClockTime)rest;
  }
  return GST_PAD_PROBE_OK;
}

void pxw_mp4_keep_last_frames(GstElement *muxer, GstPad *pad)
{
  Reordering *order = g_new0(Reordering, 1);
  order->edit = pxw_mp4_edit_last_track(muxer);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, reach_to_end, order, g_free);
}
