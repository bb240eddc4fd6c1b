/* Keeps a request's fused and unfused plans, and decides which of them draws a frame. */
#pragma once

#include "engine/engine.h"
#include "executor/executor.h"
#include "runtime/builder.h"

typedef struct {
  gboolean fused;
  PxwCompiled *compiled;
  GPtrArray *recipes;    /* of its programs */
  PxwExecutor *executor; /* once they are built */
} PxwTier;

typedef struct PxwTiers PxwTiers;

/* The arguments must outlive the result. */
PxwTiers *pxw_tiers_new(PxwDevice *device, cl_command_queue queue, PxwBuilder *builder,
                        GError **error);
void pxw_tiers_free(PxwTiers *tiers);

/* A tier that is ready to run, valid until the next call. Compiles and builds as needed. */
const PxwTier *pxw_tiers_choose(PxwTiers *tiers, const PxwRequest *request, PxwEngineMode mode,
                                GError **error);
/* NULL if the last request was not compiled that way. */
PxwCompiled *pxw_tiers_get_compiled(const PxwTiers *tiers, gboolean fused);
