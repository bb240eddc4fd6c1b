#include "media/prores.h"

#include "media/video-format.h"

/* Where a frame's header holds the H.273 codes of its primaries, curve and matrix. */
#define COLORS_OFFSET 22

static const char *choose_profile(const GstVideoInfo *video, int quality)
{
  static const char *const profiles[] = {"proxy", "lt", "standard", "hq"};
  if (GST_VIDEO_FORMAT_INFO_W_SUB(video->finfo, GST_VIDEO_COMP_U) == 0)
    return "4444";
  return profiles[MIN(quality / 25, 3)];
}

/* The element marks every frame's colors as unknown, and decoders believe that over the file. */
static GstPadProbeReturn tag_frame(GstPad *pad, GstPadProbeInfo *info, gpointer codes)
{
  GstBuffer *buffer = gst_buffer_make_writable(GST_PAD_PROBE_INFO_BUFFER(info));
  gst_buffer_fill(buffer, COLORS_OFFSET, codes, PXW_N_COLOR_CODES);
  GST_PAD_PROBE_INFO_DATA(info) = buffer;
  return GST_PAD_PROBE_OK;
}

void pxw_prores_configure(GstElement *encoder, const GstVideoInfo *video, int quality)
{
  gst_util_set_object_arg(G_OBJECT(encoder), "profile", choose_profile(video, quality));
  g_object_set(encoder, "threads", 0, NULL); /* as many as there are cores */
  if (GST_VIDEO_INFO_IS_INTERLACED(video))
    gst_util_set_object_arg(G_OBJECT(encoder), "flags", "ildct");

  g_autoptr(GstPad) pad = gst_element_get_static_pad(encoder, "src");
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, tag_frame,
                    pxw_video_new_color_codes(&video->colorimetry), g_free);
}

void pxw_prores_describe(GstStructure *caps, const GstVideoInfo *video, int quality)
{
  gst_structure_set(caps, "variant", G_TYPE_STRING, choose_profile(video, quality), NULL);
}
