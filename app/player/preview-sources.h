/* The open sources of a scene, with the feed that reads them. For one thread. */
#pragma once

#include "player/feed.h"
#include "player/preview-scene.h"

typedef struct PxwSceneSources PxwSceneSources;

/* `changed` is called on any thread when an outage begins or ends, and must return at once. */
PxwSceneSources *pxw_scene_sources_new(void (*changed)(gpointer data), gpointer data);
void pxw_scene_sources_free(PxwSceneSources *self);

/* Opens what `scene` needs, keeps what is open already and closes the rest. `restarted` tells
 * whether the clock has gone back to 0, as it does when another source comes to set it. */
gboolean pxw_scene_sources_open(PxwSceneSources *self, PxwScene *scene, gboolean *restarted,
                                GCancellable *cancellable, GError **error);
/* After that has failed, the input node that was the cause, or NULL if none was. */
const char *pxw_scene_sources_find_closed(const PxwSceneSources *self, const PxwScene *scene);
void pxw_scene_sources_close(PxwSceneSources *self);

/* FALSE while a live source is reconnecting. Any thread may ask. */
gboolean pxw_scene_sources_check_outage(PxwSceneSources *self, GError **error);

/* These hold after pxw_scene_sources_open() has succeeded. */
PxwFeed *pxw_scene_sources_get_feed(const PxwSceneSources *self);
/* As a PxwMoment has it. */
PxwSourceInfo pxw_scene_sources_describe(const PxwSceneSources *self);
