/* The cameras that are plugged in, through V4L2 and PipeWire. */
#pragma once

#include <glib.h>

/* Their names, each of which opens as the source "camera:NAME"; plain "camera" is the first. Empty
 * if there is none. Asks the system, which can take a moment: call it off the UI thread. */
GStrv pxw_camera_list(void);
