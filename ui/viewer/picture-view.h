/* Draws the playback's picture, zoomed and panned, wiped against the second one if there is any.
 *
 * Properties: "channel" ("color", "red", "green", "blue" or "alpha"), "checkerboard" and "probing".
 * The signal "zoomed" follows any change to the zoom. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"
#include "viewer/viewport.h"

#define PXW_TYPE_PICTURE_VIEW (pxw_picture_view_get_type())
G_DECLARE_FINAL_TYPE(PxwPictureView, pxw_picture_view, PXW, PICTURE_VIEW, GtkWidget)

/* `playback` must outlive the widget. */
void pxw_picture_view_set_playback(PxwPictureView *self, PxwPlayback *playback);

/* As a PxwViewport has it. */
double pxw_picture_view_get_zoom(PxwPictureView *self);
void pxw_picture_view_set_zoom(PxwPictureView *self, double zoom);
void pxw_picture_view_step_zoom(PxwPictureView *self, int direction);
