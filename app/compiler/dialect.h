/* Bridges the gaps between the C that people write and OpenCL C, one token at a time. */
#pragma once

#include "compiler/writer.h"

/* Whether token `index` is the `const` of data at file scope, where OpenCL wants `constant`. */
gboolean pxw_dialect_needs_constant_space(const PxwCSource *code,
                                          const PxwCDeclaration *declaration, guint index);
/* Whether token `index` is the `static` of a `static const`, which a function cannot have. */
gboolean pxw_dialect_is_needless_static(const PxwCSource *code, guint index);
/* Whether token `index` declares a variable under one of OpenCL's keywords, such as `kernel`. */
gboolean pxw_dialect_declares_keyword(const PxwCSource *code, guint index);
/* What the call at token `index` of a function from outside the node's file should call. The
 * library's forms take no vectors, so they need `scalar`. */
const char *pxw_dialect_callee(PxwWriter *writer, const PxwNodeType *type, guint index,
                               gboolean scalar);
