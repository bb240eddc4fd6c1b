/* The render thread: paints the latest scene at the latest moment, whenever either changes.
 *
 * No call waits for the thread, but for pxw_renderer_free(), and pxw_renderer_show() after a
 * lead-in. */
#pragma once

#include "player/preview-lookout.h"

/* Where the renderer stands. A copy owns all that it points to. */
typedef struct {
  GStrv devices;
  char *device, *route, *route_details;
  PxwCompiled *compiled;
  gboolean animated; /* `compiled` reads the time or the frame number */
  gboolean building;
  PxwPreviewTier tier;
  PxwPainting painting; /* the last; its pictures are NULL if an earlier report held them */
  double frame_rate, bandwidth;
  GError *error;
  gboolean outdated; /* `error` comes from before the last pxw_renderer_configure() */
} PxwRenderReport;

void pxw_render_report_clear(PxwRenderReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwRenderReport, pxw_render_report_clear)

typedef struct PxwRenderer PxwRenderer;

/* `changed` is called on the render thread when there is a new report. It must return at once and
 * not call the renderer. `gl` may be NULL. `lookout` is shown all that is painted; stop it before
 * the renderer is freed, and free it after. */
PxwRenderer *pxw_renderer_new(const PxwGlContext *gl, PxwLookout *lookout,
                              void (*changed)(gpointer data), gpointer data);
void pxw_renderer_free(PxwRenderer *self);

/* With a NULL `scene`, nothing is painted. The first call opens the device. */
void pxw_renderer_configure(PxwRenderer *self, PxwScene *scene, const char *device,
                            gboolean fusing);
/* Takes the moment over. One that has not been painted yet is dropped, unless it is a lead-in:
 * then this waits until the thread has taken that up. */
void pxw_renderer_show(PxwRenderer *self, PxwMoment *moment);
PxwRenderReport pxw_renderer_take_report(PxwRenderer *self);
