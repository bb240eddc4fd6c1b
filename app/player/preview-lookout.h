/* A thread that draws the scope, the probe, the thumbnails and snapshots of what was last painted,
 * so that the main picture never waits for them. It has no timer: at rest it sleeps.
 *
 * Any thread may call it, and only pxw_lookout_stop() waits. */
#pragma once

#include "player/preview-painter.h"

/* What has been painted. */
typedef struct {
  PxwMoment *moment; /* with the scene that it was painted for */
  guint serial;      /* changes with either; never 0 */
  PxwDevice *device;
  PxwImageInfo info;
  /* Where the picture depends on earlier frames, only this painter's engine has seen them. */
  PxwPainter *painter;
  gboolean playing;
} PxwSight;

typedef struct {
  char *path;
  GError *error;
} PxwSnapshot;

/* What has been drawn since it was last asked. A view may be new and yet NULL, if it failed. */
typedef struct {
  gboolean new_scope, new_probe;
  PxwPixels *scope;
  PxwProbe *probe;
  GHashTable *thumbnails;
  GQueue snapshots; /* of PxwSnapshot */
} PxwLookoutNews;

void pxw_lookout_news_clear(PxwLookoutNews *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwLookoutNews, pxw_lookout_news_clear)

typedef struct PxwLookout PxwLookout;

/* `changed` is called on the thread when there is news, and must return at once. */
PxwLookout *pxw_lookout_new(void (*changed)(gpointer data), gpointer data);
/* Finishes the snapshots and ends the thread, after which no painter is used. */
void pxw_lookout_stop(PxwLookout *self);
/* Follows pxw_lookout_stop(). */
void pxw_lookout_free(PxwLookout *self);

/* As in player/preview.h. No news of a view comes after it is turned off. */
void pxw_lookout_set_scope(PxwLookout *self, const char *type);
void pxw_lookout_set_probe(PxwLookout *self, int x, int y);
void pxw_lookout_set_thumbnails(PxwLookout *self, gboolean wanted);
void pxw_lookout_take_snapshot(PxwLookout *self, const char *path);
/* Copies the sight; NULL drops the last one. Until pxw_lookout_settle(), more are expected to
 * follow, and the views are drawn roughly and only now and then. */
void pxw_lookout_offer(PxwLookout *self, const PxwSight *sight);
void pxw_lookout_settle(PxwLookout *self);
PxwLookoutNews pxw_lookout_take_news(PxwLookout *self);
