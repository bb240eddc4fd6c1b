/* Why an operation failed, in words, for code that cannot use GError. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>

typedef struct {
  char message[320];
} PxwFault;

/* Sets the message and returns false. */
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
bool pxw_fault_set(PxwFault *fault, const char *format, ...);

/* True for CL_SUCCESS; else explains the status that `call` returned. */
bool pxw_fault_check(PxwFault *fault, cl_int status, const char *call);
