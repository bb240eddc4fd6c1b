/* Estimates of work, in arithmetic instructions per pixel, that fusion decides by. */
#pragma once

#include "compiler/flow.h"

typedef struct {
  double own;   /* to make one pixel from the step's inputs */
  double chain; /* to make one from the graph's inputs; infinite unless all of that is point work */
  double code;  /* instructions that it adds to a kernel */
  double reads; /* pixels of each Image that it reads for one of its own */
  gboolean loops; /* it keeps a loop, which stops a CPU from vectorizing across pixels */
} PxwCost;

/* What it costs to write a pixel to device memory as floats and read it back. */
#define PXW_COST_OF_STORING 200.0

/* One for each step, by index. */
const PxwCost *pxw_estimate_costs(const PxwFlow *flow);
