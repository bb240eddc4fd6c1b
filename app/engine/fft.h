/* Runs the host passes that name VkFFT. It keeps the transforms that were used last, so that they
 * outlive an edit of the graph. One thread at a time. */
#pragma once

#include "executor/pool.h"
#include "runtime/device.h"

typedef struct PxwFft PxwFft;

/* Cheap. The arguments must outlive the result. */
PxwFft *pxw_fft_new(PxwDevice *device, cl_command_queue queue, PxwPool *pool);
void pxw_fft_free(PxwFft *fft);

/* A PxwHostFunc, whose `data` is a PxwFft. The first pass of each shape waits for the compiler. */
bool pxw_fft_run(void *data, const PxwPlanHostPass *pass, cl_mem mem, const double *results,
                 PxwFault *fault);
