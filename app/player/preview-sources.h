/* The open sources of a scene, with the feed that reads them. For one thread. */
#pragma once

#include "player/feed.h"
#include "player/preview-scene.h"

typedef struct PxwSceneSources PxwSceneSources;

PxwSceneSources *pxw_scene_sources_new(void);
void pxw_scene_sources_free(PxwSceneSources *self);

/* Opens what `scene` needs, keeps what is open already and closes the rest. `restarted` tells
 * whether the clock has gone back to 0, as it does when another source comes to set it. */
gboolean pxw_scene_sources_open(PxwSceneSources *self, PxwScene *scene, gboolean *restarted,
                                GCancellable *cancellable, GError **error);
void pxw_scene_sources_close(PxwSceneSources *self);

/* These hold after pxw_scene_sources_open() has succeeded. */
PxwFeed *pxw_scene_sources_get_feed(const PxwSceneSources *self);
/* Of the main input. */
double pxw_scene_sources_get_pixel_aspect(const PxwSceneSources *self);
