#include "canvas/wire.h"

#include <math.h>

#define MIN_SLACK 36
#define N_PIECES 24 /* straight ones that stand in for the curve */

/* How far the curve's two control points lie beside its ends. */
static double get_slack(const PxwWire *wire)
{
  return fmax(fabs((double)wire->end.x - wire->start.x) / 2, MIN_SLACK);
}

graphene_point_t pxw_wire_get_point(const PxwWire *wire, double along)
{
  double rest = 1 - along, eased = along * along * (3 - 2 * along);
  double bulge = 3 * along * rest * (rest - along) * get_slack(wire);
  return (graphene_point_t){wire->start.x + (wire->end.x - wire->start.x) * eased + bulge,
                            wire->start.y + (wire->end.y - wire->start.y) * eased};
}

graphene_rect_t pxw_wire_get_bounds(const PxwWire *wire)
{
  double slack = get_slack(wire);
  double left = fmin(wire->start.x, wire->end.x - slack);
  double right = fmax(wire->end.x, wire->start.x + slack);
  return GRAPHENE_RECT_INIT(left, fminf(wire->start.y, wire->end.y) - 1, right - left,
                            fabsf(wire->end.y - wire->start.y) + 2);
}

void pxw_wire_trace(const PxwWire *wire, cairo_t *cr)
{
  graphene_point_t start = wire->start, end = wire->end;
  double slack = get_slack(wire);
  cairo_move_to(cr, start.x, start.y);
  cairo_curve_to(cr, start.x + slack, start.y, end.x - slack, end.y, end.x, end.y);
}

static double distance_to_piece(graphene_point_t point, graphene_point_t a, graphene_point_t b)
{
  double dx = b.x - a.x, dy = b.y - a.y, x = point.x - a.x, y = point.y - a.y;
  double along = (x * dx + y * dy) / fmax(dx * dx + dy * dy, G_MINFLOAT);
  along = CLAMP(along, 0, 1);
  return hypot(x - along * dx, y - along * dy);
}

double pxw_wire_get_distance(const PxwWire *wire, graphene_point_t point)
{
  double nearest = INFINITY;
  graphene_point_t last = wire->start;
  for (int i = 1; i <= N_PIECES; i++) {
    graphene_point_t next = pxw_wire_get_point(wire, (double)i / N_PIECES);
    nearest = fmin(nearest, distance_to_piece(point, last, next));
    last = next;
  }
  return nearest;
}

static gboolean is_left_of(graphene_point_t point, graphene_point_t a, graphene_point_t b)
{
  return (b.x - a.x) * (point.y - a.y) < (b.y - a.y) * (point.x - a.x);
}

gboolean pxw_wire_crosses(const PxwWire *wire, graphene_point_t a, graphene_point_t b)
{
  graphene_point_t last = wire->start;
  for (int i = 1; i <= N_PIECES; i++) {
    graphene_point_t next = pxw_wire_get_point(wire, (double)i / N_PIECES);
    if (is_left_of(last, a, b) != is_left_of(next, a, b) &&
        is_left_of(a, last, next) != is_left_of(b, last, next))
      return TRUE;
    last = next;
  }
  return FALSE;
}
