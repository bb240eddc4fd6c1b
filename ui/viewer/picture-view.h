/* Draws the playback's picture, as large as fits, over a checkerboard. */
#pragma once

#include <adwaita.h>

#include "viewer/playback.h"

#define PXW_TYPE_PICTURE_VIEW (pxw_picture_view_get_type())
G_DECLARE_FINAL_TYPE(PxwPictureView, pxw_picture_view, PXW, PICTURE_VIEW, GtkWidget)

/* `playback` must outlive the widget. */
void pxw_picture_view_set_playback(PxwPictureView *self, PxwPlayback *playback);
