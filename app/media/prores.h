/* Sets up FFmpeg's ProRes encoder; these are the hooks of its PxwCodec. */
#pragma once

#include <gst/video/video.h>

void pxw_prores_configure(GstElement *encoder, const GstVideoInfo *video, int quality);
void pxw_prores_describe(GstStructure *caps, const GstVideoInfo *video, int quality);
