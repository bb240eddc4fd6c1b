/* Draws the views beside a preview's main picture, each with the one-node kernels, which are
 * cached.
 *
 * All of these wait for the engine, and give NULL if the view cannot be drawn. */
#pragma once

#include "player/preview-moment.h"
#include "player/preview-views.h"

/* The viewed picture through the built-in node `type`, an interned string. */
PxwPixels *pxw_glance_scope(PxwEngine *engine, const PxwMoment *moment, const char *type,
                            int reduction);

/* The names of the nodes that may have a thumbnail, borrowed from the scene. */
GPtrArray *pxw_glance_list_nodes(const PxwScene *scene);
/* Node -> PxwPixels; never NULL. Those that cannot be drawn are taken out of `nodes`. */
GHashTable *pxw_glance_thumbnails(PxwEngine *engine, const PxwMoment *moment, GPtrArray *nodes);

/* A square of full-size pixels after each node, so that probing nearby needs no drawing. */
typedef struct PxwPatch PxwPatch;

PxwPatch *pxw_glance_patch(PxwEngine *engine, const PxwMoment *moment, int x, int y);
void pxw_patch_free(PxwPatch *patch);
gboolean pxw_patch_holds(const PxwPatch *patch, int x, int y);
/* The patch must hold that position. */
PxwProbe *pxw_patch_probe(const PxwPatch *patch, int x, int y);
