/* Runs a workspace's graph in a preview, and hands the results to widgets.
 *
 * Signals: "picture", "status", "compiled" and "error", each when its getter's value changes. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"
#include "player/preview.h"

#define PXW_TYPE_PLAYBACK (pxw_playback_get_type())
G_DECLARE_FINAL_TYPE(PxwPlayback, pxw_playback, PXW, PLAYBACK, GObject)

PxwPlayback *pxw_playback_new(PxwWorkspace *workspace);
/* Starts to draw pictures that suit a realized window's renderer. */
void pxw_playback_start(PxwPlayback *self, GtkNative *window);
void pxw_playback_stop(PxwPlayback *self);
void pxw_playback_toggle(PxwPlayback *self);
/* Records into a new video file, or stops; the workspace then tells where the file is. */
void pxw_playback_toggle_recording(PxwPlayback *self);

/* The last good picture or NULL, and the ratio of width to height at which to show it. */
GdkTexture *pxw_playback_get_picture(PxwPlayback *self, double *aspect);
/* Never NULL. Its lists are left empty. */
const PxwPreviewStatus *pxw_playback_get_status(PxwPlayback *self);
/* These may be NULL. */
PxwCompiled *pxw_playback_get_compiled(PxwPlayback *self);
const GError *pxw_playback_get_error(PxwPlayback *self);
