#include "model/curve.h"

#include <math.h>

#define DECIMALS 3
#define LEAST_GAP 0.001

/* From here to pxw_curve_follow(), this mirrors nodes/color/curves.cl. */
static int find_neighbor(const GArray *points, double tone, double side, gboolean may_touch)
{
  int best = -1;
  double least = INFINITY;
  for (int i = 0; i < (int)points->len / 2; i++) {
    double away = (pxw_curve_tone(points, i) - tone) * side;
    if ((may_touch ? away >= 0 : away > 0) && away < least) {
      best = i;
      least = away;
    }
  }
  return best;
}

static double slope_at(const GArray *points, int end, double side, double width, double slope)
{
  int next = find_neighbor(points, pxw_curve_tone(points, end), side, FALSE);
  if (next < 0)
    return slope;
  double run = pxw_curve_tone(points, next) - pxw_curve_tone(points, end);
  double other = (pxw_curve_result(points, next) - pxw_curve_result(points, end)) / run;
  double own_weight = width + 2 * fabs(run), other_weight = 2 * width + fabs(run);
  if (slope * other <= 0)
    return 0;
  return (own_weight + other_weight) / (own_weight / slope + other_weight / other);
}

double pxw_curve_follow(const GArray *points, double tone)
{
  int left = find_neighbor(points, tone, -1, TRUE), right = find_neighbor(points, tone, 1, FALSE);
  if (left < 0 || right < 0)
    return left == right ? tone : pxw_curve_result(points, MAX(left, right));

  double width = pxw_curve_tone(points, right) - pxw_curve_tone(points, left);
  double slope = (pxw_curve_result(points, right) - pxw_curve_result(points, left)) / width;
  double start = slope_at(points, left, -1, width, slope) - slope;
  double end = slope_at(points, right, 1, width, slope) - slope;
  double t = (tone - pxw_curve_tone(points, left)) / width;
  return pxw_curve_result(points, left) +
         width * t * (slope + (1 - t) * (start - (end + start) * t));
}

static double tidy(double number)
{
  return pxw_round_to(CLAMP(number, 0, 1), DECIMALS);
}

guint pxw_curve_add(GArray *points, double tone, double result)
{
  const double point[] = {tidy(tone), tidy(result)};
  guint index = 0;
  while (index < points->len / 2 && pxw_curve_tone(points, index) < point[0])
    index++;
  if (index == points->len / 2 || pxw_curve_tone(points, index) > point[0])
    g_array_insert_vals(points, 2 * index, point, 2);
  return index;
}

guint pxw_curve_subdivide(GArray *points)
{
  double widest = -1, middle = 0;
  for (guint i = 0; i <= points->len / 2; i++) {
    double from = i > 0 ? pxw_curve_tone(points, i - 1) : 0;
    double to = i < points->len / 2 ? pxw_curve_tone(points, i) : 1;
    if (to - from > widest) {
      widest = to - from;
      middle = (from + to) / 2;
    }
  }
  return pxw_curve_add(points, middle, pxw_curve_follow(points, middle));
}

void pxw_curve_move(GArray *points, guint index, double tone, double result)
{
  double low = index > 0 ? pxw_curve_tone(points, index - 1) + LEAST_GAP : 0;
  double high = index + 1 < points->len / 2 ? pxw_curve_tone(points, index + 1) - LEAST_GAP : 1;
  if (low <= high)
    pxw_curve_tone(points, index) = tidy(CLAMP(tone, low, high));
  pxw_curve_result(points, index) = tidy(result);
}
