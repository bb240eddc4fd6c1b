/* The live picture with its tools and its timeline, and what stands in for it when there is none.
 */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_VIEWER (pxw_viewer_get_type())
G_DECLARE_FINAL_TYPE(PxwViewer, pxw_viewer, PXW, VIEWER, AdwBin)

/* Both must outlive the widget, which must be in its window: that gets the "viewer" actions. */
void pxw_viewer_connect(PxwViewer *self, PxwWorkspace *workspace, PxwPlayback *playback);
