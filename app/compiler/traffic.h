/* Counts the bytes that a kernel moves through device memory for one frame. */
#pragma once

#include "compiler/writer.h"

/* Sets the bytes of `info`, given the kernel's main function as it was written. */
void pxw_count_traffic(const PxwFlow *flow, const PxwKernel *kernel, const PxwFunction *function,
                       PxwKernelInfo *info);
