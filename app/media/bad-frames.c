#include "media/bad-frames.h"

#include <gst/video/video.h>
#include <string.h>

#define MARKER_SIZE 2
#define START_OF_IMAGE "\xff\xd8"
#define END_OF_IMAGE "\xff\xd9"

static GstPadProbeReturn drop(GstPad *pad)
{
  g_autoptr(GstElement) element = gst_pad_get_parent_element(pad);
  GST_ELEMENT_WARNING(element, STREAM, DECODE, (NULL), ("A frame is cut short"));
  return GST_PAD_PROBE_DROP;
}

/* Some cameras pad their frames with zeros. */
static gboolean ends_image(const guint8 *bytes, gsize size)
{
  while (size > MARKER_SIZE && bytes[size - 1] == 0)
    size--;
  return size >= MARKER_SIZE && memcmp(bytes + size - MARKER_SIZE, END_OF_IMAGE, MARKER_SIZE) == 0;
}

/* A stream may also come in arbitrary pieces, and some cameras never write an end marker. So a
 * buffer is held to be a whole image only right after one that was. */
static GstPadProbeReturn check_jpeg(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  gboolean *last_was_whole = data;
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER(info);
  GstMapInfo map;
  if (!gst_buffer_map(buffer, &map, GST_MAP_READ))
    return drop(pad);
  gboolean whole = map.size > MARKER_SIZE && memcmp(map.data, START_OF_IMAGE, MARKER_SIZE) == 0 &&
                   ends_image(map.data, map.size);
  gst_buffer_unmap(buffer, &map);

  gboolean bad = *last_was_whole && !whole;
  *last_was_whole = whole;
  return bad ? drop(pad) : GST_PAD_PROBE_OK;
}

void pxw_skip_bad_jpegs(GstElement *decoder)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(decoder, "sink");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, check_jpeg, g_new0(gboolean, 1), g_free);
  gst_video_decoder_set_max_errors(GST_VIDEO_DECODER(decoder), -1);
}

static GstPadProbeReturn check_size(GstPad *pad, GstPadProbeInfo *info, gpointer data)
{
  GstBuffer *buffer = GST_PAD_PROBE_INFO_BUFFER(info);
  if (gst_buffer_get_video_meta(buffer)) /* it has a layout of its own */
    return GST_PAD_PROBE_OK;
  g_autoptr(GstCaps) caps = gst_pad_get_current_caps(pad);
  GstVideoInfo video;
  gboolean cut =
      caps && gst_video_info_from_caps(&video, caps) && gst_buffer_get_size(buffer) < video.size;
  return cut ? drop(pad) : GST_PAD_PROBE_OK;
}

void pxw_skip_short_frames(GstElement *element)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, "sink");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, check_size, NULL, NULL);
}
