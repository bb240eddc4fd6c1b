/* The error domain of every layer. The code decides a command's exit status. */
#pragma once

#include <glib.h>

#define PXW_ERROR (pxw_error_quark())

typedef enum {
  PXW_ERROR_GRAPH,     /* the graph or a node file is wrong */
  PXW_ERROR_USAGE,     /* the request is wrong: an option, a name, a size */
  PXW_ERROR_UNTRUSTED, /* the graph asks for something that needs the user's trust */
  PXW_ERROR_FILE,      /* a source or target failed */
  PXW_ERROR_DEVICE,    /* no driver, a failed build, no memory, a lost device */
  PXW_ERROR_CANCELED,
} PxwError;

GQuark pxw_error_quark(void);
