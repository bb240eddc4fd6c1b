/* The part of a request that decides its plan: the graph, nodes, formats and sizes. */
#pragma once

#include "engine/engine.h"

typedef struct PxwSetup PxwSetup;

PxwSetup *pxw_setup_new(const PxwRequest *request);
void pxw_setup_free(PxwSetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSetup, pxw_setup_free)

PxwGraph *pxw_setup_get_graph(const PxwSetup *setup);
/* Makes it that of a band of rows; see PxwCompileOptions. */
void pxw_setup_place_band(PxwSetup *setup, int top, int full_height);
gboolean pxw_setup_matches(const PxwSetup *setup, const PxwRequest *request);
PxwCompiled *pxw_setup_compile(const PxwSetup *setup, PxwTarget target, gboolean fuse,
                               GError **error);
