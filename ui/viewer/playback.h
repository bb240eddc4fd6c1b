/* Runs a workspace's graph in a preview, and hands the results to widgets.
 *
 * Signals: "picture" (the second one too), "status", "compiled", "error", "scope", "probe" and
 * "thumbnails", each when its getter's value changes; "status" also follows the setters. The
 * setters are those of player/preview.h, and may be called before the start. */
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

void pxw_playback_set_playing(PxwPlayback *self, gboolean playing);
void pxw_playback_seek(PxwPlayback *self, double seconds);
void pxw_playback_seek_frame(PxwPlayback *self, gint64 frame);
void pxw_playback_step(PxwPlayback *self, int frames);
/* Writes the present frame to a new file in the user's Pictures folder. The workspace then tells
 * where it is, or what went wrong. */
void pxw_playback_take_snapshot(PxwPlayback *self);

/* These two go back to NULL when another graph is opened. The status names the node on show. */
void pxw_playback_set_node(PxwPlayback *self, const char *node);
const char *pxw_playback_get_node(PxwPlayback *self);
void pxw_playback_set_second_node(PxwPlayback *self, const char *node);
const char *pxw_playback_get_second_node(PxwPlayback *self);

void pxw_playback_set_looping(PxwPlayback *self, gboolean looping);
gboolean pxw_playback_get_looping(PxwPlayback *self);
void pxw_playback_set_fusing(PxwPlayback *self, gboolean fusing);
/* The status lists the devices, and names the one in use. */
void pxw_playback_set_device(PxwPlayback *self, const char *device);
const char *pxw_playback_get_device(PxwPlayback *self);

/* Each getter gives NULL while its view is off, not drawn yet or impossible. */
void pxw_playback_set_scope(PxwPlayback *self, const char *type);
GdkTexture *pxw_playback_get_scope(PxwPlayback *self);
void pxw_playback_set_probe(PxwPlayback *self, int x, int y);
const PxwProbe *pxw_playback_get_probe(PxwPlayback *self);
void pxw_playback_set_thumbnails(PxwPlayback *self, gboolean wanted);
GdkTexture *pxw_playback_get_thumbnail(PxwPlayback *self, const char *node);
GdkTexture *pxw_playback_get_second_picture(PxwPlayback *self);

/* The last good picture or NULL, and the ratio of width to height at which to show it. */
GdkTexture *pxw_playback_get_picture(PxwPlayback *self, double *aspect);
/* Never NULL. What it points to lasts until the next "status". */
const PxwPreviewStatus *pxw_playback_get_status(PxwPlayback *self);
/* These may be NULL. */
PxwCompiled *pxw_playback_get_compiled(PxwPlayback *self);
const GError *pxw_playback_get_error(PxwPlayback *self);
