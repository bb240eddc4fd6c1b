/* The steps between a frame's stored pixels and a wire's: fields, orientation, light and size.
 * The errors' messages have no position. */
#pragma once

#include "compiler/expand-statement.h"

/* Returns the last of the steps for one of the plan's input frames. */
PxwStep *pxw_expand_input_frame(PxwExpander *self, PxwPlace place, int frame, GError **error);
/* Returns the step that an output in `format` is to read. */
PxwStep *pxw_prepare_output(PxwExpander *self, PxwPlace place, PxwStep *picture,
                            const PxwFormat *format, GError **error);

/* Whether the graph gives the step's first source an odd number of quarter turns. */
gboolean pxw_step_is_turned(const PxwFlow *flow, const PxwStep *step);
