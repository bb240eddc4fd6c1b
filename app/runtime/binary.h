/* A built program as bytes, and back. */
#pragma once

#include "runtime/device.h"

/* Empty if the driver gives none. Ask after the kernels' first launch: PoCL's binary then holds
 * their machine code, and loading it compiles nothing. */
GBytes *pxw_binary_from_program(cl_program program);
/* The built program, or NULL if the driver cannot take the binary. */
cl_program pxw_binary_to_program(GBytes *binary, PxwDevice *device);
