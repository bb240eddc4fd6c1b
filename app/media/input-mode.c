#include "media/input-mode.h"

#define LEAST_RATE 0.001

static double get_number(const PxwGraph *graph, const PxwNode *input, const char *param)
{
  const PxwExpr *literal = pxw_graph_get_literal(graph, input, param);
  return literal ? literal->number : 0;
}

PxwInputMode pxw_input_get_mode(const PxwGraph *graph, const PxwNode *input)
{
  double rate = get_number(graph, input, "rate");
  return (PxwInputMode){
      .width = (int)get_number(graph, input, "width"),
      .height = (int)get_number(graph, input, "height"),
      .rate = rate >= LEAST_RATE ? pxw_rate_from_decimal(rate) : (PxwRatio){0, 0},
  };
}

gboolean pxw_input_mode_equal(PxwInputMode a, PxwInputMode b)
{
  return a.width == b.width && a.height == b.height && a.rate.numerator == b.rate.numerator &&
         a.rate.denominator == b.rate.denominator;
}

void pxw_input_mode_apply(PxwInputMode mode, PxwSourceOptions *options)
{
  if (options->width <= 0) {
    options->width = mode.width;
    options->height = mode.height;
  }
  if (options->rate.numerator <= 0)
    options->rate = mode.rate;
}
