/* Translates between GStreamer's raw video and PxwFormat. */
#pragma once

#include <gst/video/video.h>

#include "media/source.h"

/* All raw video that a PxwFormat can describe, the plainest first. */
GstCaps *pxw_video_get_native_caps(void);

/* What `caps` themselves say; GstVideoInfo would fill the gaps with guesses. */
GstVideoColorimetry pxw_video_get_colorimetry(const GstCaps *caps);

/* `info` is that of `caps`, which are among the native ones. */
PxwFormat pxw_video_get_format(const GstCaps *caps, const GstVideoInfo *info,
                               const GstVideoColorimetry *colorimetry);
PxwScan pxw_video_get_scan(const GstVideoFrame *frame);
/* The EXIF code for an image-orientation tag, or 0. */
int pxw_video_get_orientation(const GstTagList *tags);

/* Between caps and the `mastering` and `light_level` of `color`, where they are given. */
void pxw_video_read_hdr_tags(const GstCaps *caps, PxwColorTags *color);
void pxw_video_write_hdr_tags(GstCaps *caps, const PxwColorTags *color);

/* GST_VIDEO_FORMAT_UNKNOWN if GStreamer has none with this layout. */
GstVideoFormat pxw_video_find_format(const PxwFormat *format);
/* Describes progressive frames of `format`. FALSE if GStreamer has no such. */
gboolean pxw_video_info_init(GstVideoInfo *info, const PxwFormat *format, const PxwColorTags *color,
                             int width, int height);
void pxw_video_info_set_scan(GstVideoInfo *info, PxwScan scan);

#define PXW_N_COLOR_CODES 3
/* The primaries, curve and matrix as the bytes of ITU-T H.273, which is how bitstreams hold them.
 */
guint8 *pxw_video_new_color_codes(const GstVideoColorimetry *colorimetry);

/* Sets `fields`, which it takes, in all caps that pass the element's pad of that name. */
void pxw_video_amend_caps(GstElement *element, const char *pad_name, GstStructure *fields);
