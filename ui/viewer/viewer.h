/* The live picture with its play button, and what stands in for it when there is none. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_VIEWER (pxw_viewer_get_type())
G_DECLARE_FINAL_TYPE(PxwViewer, pxw_viewer, PXW, VIEWER, AdwBin)

/* `playback` must outlive the widget. */
void pxw_viewer_set_playback(PxwViewer *self, PxwPlayback *playback);
