/* What the parts of the picture view share. */
#pragma once

#include "viewer/picture-view.h"

typedef enum {
  PXW_PICTURE_DRAG_PAN,
  PXW_PICTURE_DRAG_WIPE,
  PXW_PICTURE_DRAG_PROBE,
} PxwPictureDrag;

struct _PxwPictureView {
  GtkWidget parent_instance;
  PxwPlayback *playback;
  guint redraw_source;

  PxwViewport viewport; /* its picture is never empty */
  const char *channel;  /* interned */
  gboolean checkerboard, probing;
  int probe_x, probe_y;
  double wipe; /* in parts of the view's width */

  graphene_point_t pointer;
  PxwPictureDrag drag;
  graphene_point_t dragged; /* so far */
  double zoom_before_pinch;
};

/* picture-view.c */
void pxw_picture_view_zoom_at(PxwPictureView *self, double zoom, double x, double y);
/* To the nearest pixel of the picture. */
void pxw_picture_view_move_probe(PxwPictureView *self, int column, int row);
/* Where the wipe's line is, which is always on the picture. */
double pxw_picture_view_locate_wipe(PxwPictureView *self);

/* picture-drawing.c */
void pxw_picture_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);

/* picture-gestures.c */
void pxw_picture_view_add_gestures(PxwPictureView *self);
