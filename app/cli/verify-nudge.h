/* Draws a graph with an error like that of rounding added on every wire. */
#pragma once

#include "engine/engine.h"

/* Each `round` gives other errors, and an odd one the opposite of the one before. */
PxwResult *pxw_render_nudged(PxwEngine *engine, const PxwRequest *request, guint round,
                             GError **error);
