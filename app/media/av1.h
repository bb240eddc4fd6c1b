/* Adds the color tags that GStreamer's AV1 encoder leaves out, and that decoders look for only in
 * the stream itself. */
#pragma once

#include <gst/video/video.h>

/* `encoder` gives 4:2:0. Sequence headers that have tags, or more than 8 bits, are left alone. */
void pxw_av1_tag_colors(GstElement *encoder, const GstVideoColorimetry *colorimetry);
