/* A node's live picture. It has no size of its own, so a new picture never moves a widget. */
#pragma once

#include "viewer/playback.h"

#define PXW_TYPE_THUMBNAIL (pxw_thumbnail_get_type())
G_DECLARE_FINAL_TYPE(PxwThumbnail, pxw_thumbnail, PXW, THUMBNAIL, GObject)

/* Follows what `playback` has for `node`, and is blank while that is nothing. */
GdkPaintable *pxw_thumbnail_new(PxwPlayback *playback, const char *node);
