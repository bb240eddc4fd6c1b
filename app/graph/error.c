#include "graph/error.h"

GQuark pxw_error_quark(void)
{
  return g_quark_from_static_string("pxw-error-quark");
}
