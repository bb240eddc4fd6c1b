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
/* The EXIF code for an image-orientation tag, or 0. */
int pxw_video_get_orientation(const GstTagList *tags);

/* Describes frames of `format`, which is RGBA8 or planar YUV. FALSE if GStreamer has no such. */
gboolean pxw_video_info_init(GstVideoInfo *info, const PxwFormat *format, const PxwColorTags *color,
                             int width, int height);
