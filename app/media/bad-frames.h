/* Drops the frames that a camera or a stream has cut short, and warns of damage in their place. */
#pragma once

#include <gst/gst.h>

/* A JPEG decoder would show such a frame half gray, or lose the next one with it. */
void pxw_skip_bad_jpegs(GstElement *decoder);
/* For an element that takes raw video. */
void pxw_skip_short_frames(GstElement *element);
