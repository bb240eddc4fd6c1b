#include "viewer/viewport.h"

#include <math.h>

#define MIN_ZOOM (1.0 / 64)
#define MAX_ZOOM 128.0

double pxw_viewport_get_zoom(const PxwViewport *self)
{
  if (self->zoom != PXW_VIEWPORT_FIT)
    return self->zoom;
  return self->scale_factor * fmin(MAX(self->view_width, 1) / (self->width * self->pixel_aspect),
                                   MAX(self->view_height, 1) / (double)self->height);
}

static double limit_pan(double pan, double size, double view)
{
  double slack = fmax(0, 0.5 - view / size / 2);
  return CLAMP(pan, -slack, slack);
}

static PxwArea get_exact_area(const PxwViewport *self)
{
  double row = pxw_viewport_get_zoom(self) / self->scale_factor;
  double width = self->width * self->pixel_aspect * row, height = self->height * row;
  return (PxwArea){
      .x = self->view_width / 2.0 - width * (0.5 + limit_pan(self->pan_x, width, self->view_width)),
      .y = self->view_height / 2.0 -
           height * (0.5 + limit_pan(self->pan_y, height, self->view_height)),
      .width = width,
      .height = height,
  };
}

PxwArea pxw_viewport_get_area(const PxwViewport *self)
{
  PxwArea area = get_exact_area(self);
  area.x = round(area.x * self->scale_factor) / self->scale_factor;
  area.y = round(area.y * self->scale_factor) / self->scale_factor;
  return area;
}

gboolean pxw_viewport_find_pixel(const PxwViewport *self, double x, double y, int *column, int *row)
{
  PxwArea area = pxw_viewport_get_area(self);
  double across = floor((x - area.x) * self->width / area.width);
  double down = floor((y - area.y) * self->height / area.height);
  *column = (int)CLAMP(across, 0, self->width - 1);
  *row = (int)CLAMP(down, 0, self->height - 1);
  return *column == across && *row == down;
}

static void place(PxwViewport *self, const PxwArea *area)
{
  self->pan_x = limit_pan((self->view_width / 2.0 - area->x) / area->width - 0.5, area->width,
                          self->view_width);
  self->pan_y = limit_pan((self->view_height / 2.0 - area->y) / area->height - 0.5, area->height,
                          self->view_height);
}

void pxw_viewport_zoom_at(PxwViewport *self, double zoom, double x, double y)
{
  PxwArea before = get_exact_area(self);
  self->zoom = zoom == PXW_VIEWPORT_FIT ? zoom : CLAMP(zoom, MIN_ZOOM, MAX_ZOOM);
  PxwArea after = get_exact_area(self);
  after.x = x - (x - before.x) * after.width / before.width;
  after.y = y - (y - before.y) * after.height / before.height;
  place(self, &after);
}

double pxw_viewport_step_zoom(const PxwViewport *self, int direction)
{
  double power = log2(pxw_viewport_get_zoom(self));
  return exp2(direction < 0 ? ceil(power) - 1 : floor(power) + 1);
}

void pxw_viewport_pan(PxwViewport *self, double across, double down)
{
  PxwArea area = get_exact_area(self);
  area.x += across;
  area.y += down;
  place(self, &area);
}
