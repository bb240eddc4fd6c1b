/* Copies pixels in host memory, on several cores where that pays. */
#pragma once

#include "executor/frame.h"

/* The frames have the same format and size. Returns the milliseconds that it took. */
double pxw_copy_frame(const PxwFrame *to, const PxwFrame *from);
