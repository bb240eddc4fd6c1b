/* A slider through the frames, with the time and the frame's number. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_TIMELINE (pxw_timeline_get_type())
G_DECLARE_FINAL_TYPE(PxwTimeline, pxw_timeline, PXW, TIMELINE, AdwBin)

/* `playback` must outlive the widget. */
void pxw_timeline_set_playback(PxwTimeline *self, PxwPlayback *playback);
