#include "media/video-format.h"

#include "media/yuv.h"

#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define HOST(name) GST_VIDEO_FORMAT_##name##LE
#else
#define HOST(name) GST_VIDEO_FORMAT_##name##BE
#endif

#define MASTERING_FIELD "mastering-display-info"
#define LIGHT_LEVEL_FIELD "content-light-level"

static const GstVideoFormat native_formats[] = {
    GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_YV12, GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_Y42B,
    GST_VIDEO_FORMAT_NV16, GST_VIDEO_FORMAT_Y444, GST_VIDEO_FORMAT_NV24, GST_VIDEO_FORMAT_RGBx,
    GST_VIDEO_FORMAT_BGRx, GST_VIDEO_FORMAT_RGBA, GST_VIDEO_FORMAT_BGRA, GST_VIDEO_FORMAT_A420,
    HOST(I420_10),         HOST(I422_10),         HOST(Y444_10),         HOST(I420_12),
    HOST(I422_12),         HOST(Y444_12),         HOST(Y444_16),         HOST(P010_10),
    HOST(P012_),           HOST(P016_),           HOST(A420_10),         HOST(A422_10),
    HOST(A444_10),         HOST(RGBA64_),
};

static const GstVideoColorMatrix matrices[] = {
    [PXW_MATRIX_BT709] = GST_VIDEO_COLOR_MATRIX_BT709,
    [PXW_MATRIX_BT601] = GST_VIDEO_COLOR_MATRIX_BT601,
    [PXW_MATRIX_BT2020] = GST_VIDEO_COLOR_MATRIX_BT2020,
};

GstCaps *pxw_video_get_native_caps(void)
{
  return gst_video_make_raw_caps(native_formats, G_N_ELEMENTS(native_formats));
}

static const char *get_string(const GstCaps *caps, const char *field)
{
  return gst_structure_get_string(gst_caps_get_structure(caps, 0), field);
}

GstVideoColorimetry pxw_video_get_colorimetry(const GstCaps *caps)
{
  GstVideoColorimetry colorimetry = {0};
  const char *text = get_string(caps, "colorimetry");
  if (text)
    gst_video_colorimetry_from_string(&colorimetry, text);
  return colorimetry;
}

/* The part of a format that says where the samples lie. */
static PxwFormat get_layout(const GstVideoFormatInfo *info)
{
  PxwFormat format = {.opaque = !GST_VIDEO_FORMAT_INFO_HAS_ALPHA(info)};

  if (GST_VIDEO_FORMAT_INFO_IS_RGB(info)) {
    if (info->bits > 8)
      format.layout = PXW_LAYOUT_RGBA16;
    else
      format.layout = info->poffset[GST_VIDEO_COMP_R] == 0 ? PXW_LAYOUT_RGBA8 : PXW_LAYOUT_BGRA8;
    return format;
  }
  format.layout = info->n_planes == 2 ? PXW_LAYOUT_YUV_PAIRED : PXW_LAYOUT_YUV_PLANAR;
  format.depth = (int)info->depth[GST_VIDEO_COMP_Y];
  format.high_bits = info->shift[GST_VIDEO_COMP_Y] > 0;
  format.half_width = info->w_sub[GST_VIDEO_COMP_U] > 0;
  format.half_height = info->h_sub[GST_VIDEO_COMP_U] > 0;
  return format;
}

static PxwMatrix get_matrix(GstVideoColorMatrix matrix, int width, int height)
{
  for (guint i = 0; i < G_N_ELEMENTS(matrices); i++)
    if (matrices[i] == matrix)
      return (PxwMatrix)i;
  return pxw_matrix_for_size(width, height);
}

static PxwPrimaries from_gstreamer_primaries(GstVideoColorPrimaries primaries)
{
  return pxw_primaries_from_code((int)gst_video_color_primaries_to_iso(primaries));
}

PxwFormat pxw_video_get_format(const GstCaps *caps, const GstVideoInfo *info,
                               const GstVideoColorimetry *colorimetry)
{
  PxwFormat format = get_layout(info->finfo);
  if (colorimetry->transfer == GST_VIDEO_TRANSFER_SMPTE2084)
    format.transfer = PXW_TRANSFER_PQ;
  else if (colorimetry->transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67)
    format.transfer = PXW_TRANSFER_HLG;
  if (colorimetry->primaries != GST_VIDEO_COLOR_PRIMARIES_UNKNOWN)
    format.primaries = from_gstreamer_primaries(colorimetry->primaries);
  else if (pxw_format_is_hdr(&format))
    format.primaries = pxw_primaries_from_code(PXW_PRIMARIES_BT2020);
  if (!pxw_format_is_yuv(&format))
    return format;

  format.matrix = get_matrix(colorimetry->matrix, info->width, info->height);
  format.full_range = colorimetry->range == GST_VIDEO_COLOR_RANGE_0_255;
  /* Untagged chroma lies as in MPEG-2 and its heirs, or in full range as in JPEG. */
  GstVideoChromaSite site =
      format.full_range ? GST_VIDEO_CHROMA_SITE_JPEG : GST_VIDEO_CHROMA_SITE_MPEG2;
  if (get_string(caps, "chroma-site"))
    site = info->chroma_site;
  format.cosited_x = format.half_width && (site & GST_VIDEO_CHROMA_SITE_H_COSITED);
  format.cosited_y = format.half_height && (site & GST_VIDEO_CHROMA_SITE_V_COSITED);
  return format;
}

PxwScan pxw_video_get_scan(const GstVideoFrame *frame)
{
  if (!GST_VIDEO_FRAME_IS_INTERLACED(frame))
    return PXW_SCAN_PROGRESSIVE;
  return GST_VIDEO_FRAME_IS_TFF(frame) ? PXW_SCAN_TOP_FIRST : PXW_SCAN_BOTTOM_FIRST;
}

int pxw_video_get_orientation(const GstTagList *tags)
{
  static const char *const names[] = {
      [2] = "flip-rotate-0",   [3] = "rotate-180", [4] = "flip-rotate-180",
      [5] = "flip-rotate-270", [6] = "rotate-90",  [7] = "flip-rotate-90",
      [8] = "rotate-270",
  };
  g_autofree char *name = NULL;

  if (gst_tag_list_get_string(tags, GST_TAG_IMAGE_ORIENTATION, &name))
    for (int code = 2; code < (int)G_N_ELEMENTS(names); code++)
      if (g_str_equal(name, names[code]))
        return code;
  return 0;
}

void pxw_video_read_hdr_tags(const GstCaps *caps, PxwColorTags *color)
{
  if (get_string(caps, MASTERING_FIELD))
    color->mastering = g_intern_string(get_string(caps, MASTERING_FIELD));
  if (get_string(caps, LIGHT_LEVEL_FIELD))
    color->light_level = g_intern_string(get_string(caps, LIGHT_LEVEL_FIELD));
}

void pxw_video_write_hdr_tags(GstCaps *caps, const PxwColorTags *color)
{
  if (color->mastering)
    gst_caps_set_simple(caps, MASTERING_FIELD, G_TYPE_STRING, color->mastering, NULL);
  if (color->light_level)
    gst_caps_set_simple(caps, LIGHT_LEVEL_FIELD, G_TYPE_STRING, color->light_level, NULL);
}

GstVideoFormat pxw_video_find_format(const PxwFormat *format)
{
  for (guint i = 0; i < G_N_ELEMENTS(native_formats); i++) {
    PxwFormat other = get_layout(gst_video_format_get_info(native_formats[i]));
    if (other.layout == format->layout && other.opaque == format->opaque &&
        other.depth == format->depth && other.half_width == format->half_width &&
        other.half_height == format->half_height)
      return native_formats[i];
  }
  return GST_VIDEO_FORMAT_UNKNOWN;
}

static GstVideoTransferFunction get_curve(const PxwFormat *format, const PxwColorTags *color)
{
  if (format->transfer == PXW_TRANSFER_PQ)
    return GST_VIDEO_TRANSFER_SMPTE2084;
  if (format->transfer == PXW_TRANSFER_HLG)
    return GST_VIDEO_TRANSFER_ARIB_STD_B67;

  GstVideoTransferFunction curve = gst_video_transfer_function_from_iso((guint)color->curve);
  gboolean usable = curve != GST_VIDEO_TRANSFER_UNKNOWN && curve != GST_VIDEO_TRANSFER_SMPTE2084 &&
                    curve != GST_VIDEO_TRANSFER_ARIB_STD_B67;
  return usable ? curve : GST_VIDEO_TRANSFER_BT709;
}

/* A wide gamut that the format lacks has been converted; any other tag stays true. */
static GstVideoColorPrimaries get_primaries(const PxwFormat *format, const PxwColorTags *color)
{
  PxwPrimaries tagged = pxw_primaries_from_code(color->primaries);
  int code = pxw_primaries_equal(&tagged, &format->primaries)
                 ? color->primaries
                 : pxw_primaries_to_code(&format->primaries);
  GstVideoColorPrimaries primaries = gst_video_color_primaries_from_iso((guint)code);
  return primaries ? primaries : GST_VIDEO_COLOR_PRIMARIES_BT709;
}

gboolean pxw_video_info_init(GstVideoInfo *info, const PxwFormat *format, const PxwColorTags *color,
                             int width, int height)
{
  GstVideoFormat name = pxw_video_find_format(format);
  if (name == GST_VIDEO_FORMAT_UNKNOWN ||
      !gst_video_info_set_format(info, name, (guint)width, (guint)height))
    return FALSE;
  if (!pxw_format_is_yuv(format))
    return TRUE;

  info->colorimetry = (GstVideoColorimetry){
      .range = format->full_range ? GST_VIDEO_COLOR_RANGE_0_255 : GST_VIDEO_COLOR_RANGE_16_235,
      .matrix = matrices[format->matrix],
      .transfer = get_curve(format, color),
      .primaries = get_primaries(format, color),
  };
  info->chroma_site = format->cosited_x ? GST_VIDEO_CHROMA_SITE_MPEG2 : GST_VIDEO_CHROMA_SITE_JPEG;
  return TRUE;
}

void pxw_video_info_set_scan(GstVideoInfo *info, PxwScan scan)
{
  if (scan == PXW_SCAN_PROGRESSIVE)
    return;
  info->interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;
  GST_VIDEO_INFO_FIELD_ORDER(info) = scan == PXW_SCAN_TOP_FIRST
                                         ? GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST
                                         : GST_VIDEO_FIELD_ORDER_BOTTOM_FIELD_FIRST;
}

guint8 *pxw_video_new_color_codes(const GstVideoColorimetry *colorimetry)
{
  const guint8 codes[PXW_N_COLOR_CODES] = {
      (guint8)gst_video_color_primaries_to_iso(colorimetry->primaries),
      (guint8)gst_video_transfer_function_to_iso(colorimetry->transfer),
      (guint8)gst_video_color_matrix_to_iso(colorimetry->matrix),
  };
  return g_memdup2(codes, sizeof codes);
}

static gboolean copy_field(GQuark field, const GValue *value, gpointer structure)
{
  gst_structure_id_set_value(structure, field, value);
  return TRUE;
}

static GstPadProbeReturn complete_caps(GstPad *pad, GstPadProbeInfo *info, gpointer fields)
{
  GstEvent *event = GST_PAD_PROBE_INFO_EVENT(info);
  if (GST_EVENT_TYPE(event) != GST_EVENT_CAPS)
    return GST_PAD_PROBE_OK;

  GstCaps *caps;
  gst_event_parse_caps(event, &caps);
  g_autoptr(GstCaps) completed = gst_caps_copy(caps);
  gst_structure_foreach(fields, copy_field, gst_caps_get_structure(completed, 0));
  GST_PAD_PROBE_INFO_DATA(info) = gst_event_new_caps(completed);
  gst_event_unref(event);
  return GST_PAD_PROBE_OK;
}

void pxw_video_amend_caps(GstElement *element, const char *pad_name, GstStructure *fields)
{
  g_autoptr(GstPad) pad = gst_element_get_static_pad(element, pad_name);
  gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, complete_caps, fields,
                    (GDestroyNotify)gst_structure_free);
}
