/* Where a picture lies in the widget that shows it, as it is zoomed and panned.
 *
 * Points are in the widget's logical pixels; the picture is counted in its full-size pixels. */
#pragma once

#include <glib.h>

#define PXW_VIEWPORT_FIT 0.0

typedef struct {
  double x, y, width, height;
} PxwArea;

typedef struct {
  int view_width, view_height;
  int scale_factor; /* of the screen */
  int width, height;
  double pixel_aspect;

  double zoom;         /* screen pixels for each row of the picture, or PXW_VIEWPORT_FIT */
  double pan_x, pan_y; /* of the view's middle from the picture's, in parts of the picture's size */
} PxwViewport;

/* What `zoom` comes to when the picture is fitted, too. */
double pxw_viewport_get_zoom(const PxwViewport *self);
/* Its corner lies on a pixel of the screen. */
PxwArea pxw_viewport_get_area(const PxwViewport *self);
/* The pixel under a point. FALSE if that is off the picture; the nearest is then given. */
gboolean pxw_viewport_find_pixel(const PxwViewport *self, double x, double y, int *column,
                                 int *row);

/* What lies under the point stays there, as far as the picture's edges allow. */
void pxw_viewport_zoom_at(PxwViewport *self, double zoom, double x, double y);
/* The next power of two above the present zoom, or with a negative `direction`, below it. */
double pxw_viewport_step_zoom(const PxwViewport *self, int direction);
/* Moves the picture, but no edge of it farther into the view than it must be. */
void pxw_viewport_pan(PxwViewport *self, double across, double down);
