/* The renderer's state, shared by its waiting and its painting. */
#pragma once

#include "player/preview-pace.h"
#include "player/preview-renderer.h"

/* What the thread is asked to paint. */
typedef struct {
  PxwScene *scene;
  char *device;
  guint attempt;
  gboolean fusing;
} Order;

struct PxwRenderer {
  PxwGlContext gl;
  PxwLookout *lookout;
  void (*changed)(gpointer data);
  gpointer data;
  GThread *thread;

  GMutex lock; /* guards this block; never held while painting, nor while dropping an image */
  GCond wake, moment_taken;
  gboolean quit;
  gboolean stale;   /* the picture is out of date */
  gboolean starved; /* the display has no room */
  Order *new_order;
  PxwMoment *new_moment;
  PxwRenderReport report;

  /* The thread's own. */
  PxwPainter *painter;
  Order *order;
  PxwMoment *moment;
  gboolean has_device;
  gboolean has_kernels; /* this plan's programs have painted on this device, fusing or not as now */
  gboolean timed;       /* the same, at full size and in their last tier */
  gboolean foreseen;    /* the reduced kernels that a drag would need have been asked for */
  guint serial;         /* as in PxwSight */
  gboolean hurried;     /* the picture is due to a new order or moment */
  gboolean playing;     /* it is due to a moment that follows on the one before */
  PxwPace pace;
  gint64 last_full_size, settle_time;
  gboolean moment_counted;
  PxwRateMeter meter;
};

/* These run on the thread, without the lock, and report what comes of them. */

/* Opens the order's device in place of any other. */
void pxw_renderer_open_device(PxwRenderer *self);
/* Paints the order's scene at the latest moment, if there is one for it. */
void pxw_renderer_update(PxwRenderer *self);
