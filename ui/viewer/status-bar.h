/* Says where and how the graph is running. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_STATUS_BAR (pxw_status_bar_get_type())
G_DECLARE_FINAL_TYPE(PxwStatusBar, pxw_status_bar, PXW, STATUS_BAR, AdwBin)

/* `playback` must outlive the widget. */
void pxw_status_bar_set_playback(PxwStatusBar *self, PxwPlayback *playback);
