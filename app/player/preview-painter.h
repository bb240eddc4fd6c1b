/* Draws one moment of a scene: the device, the engine and the display, without a thread.
 *
 * A painter is made, used and freed on one thread, but for pxw_painter_lend(). */
#pragma once

#include "display/display.h"
#include "player/preview-moment.h"
#include "player/preview.h"

typedef struct PxwPainter PxwPainter;

/* Both are called on any thread, and must not call the painter. */
typedef struct {
  void (*built)(gpointer data); /* painting again gives the fused picture, or its error */
  void (*room)(gpointer data);  /* pxw_display_has_room() holds again */
} PxwPainterCallbacks;

PxwPainter *pxw_painter_new(const PxwGlContext *gl, const PxwPainterCallbacks *callbacks,
                            gpointer data);
void pxw_painter_free(PxwPainter *self);

PxwDisplay *pxw_painter_get_display(const PxwPainter *self);
/* `choice` is as for pxw_device_find(). NULL on failure, and then there is no device. */
const PxwDeviceInfo *pxw_painter_open_device(PxwPainter *self, const char *choice, GError **error);

/* Needs one to be open. */
PxwDevice *pxw_painter_get_device(const PxwPainter *self);

/* The plan for painting this, which needs a device. It builds nothing, and is the same plan
 * (borrowed until the next call) as long as the scene and the inputs' formats are. */
PxwCompiled *pxw_painter_compile(PxwPainter *self, PxwScene *scene, const PxwTick *tick,
                                 gboolean fusing, GError **error);

typedef struct {
  PxwDisplayImage *image;
  PxwPixels *second; /* of the scene's second node, if it has one that can be drawn */
  int width, height; /* at full size */
  int reduction;
  gboolean fused;
  double frame_ms;
  GArray *kernel_ms; /* of double: for each kernel of the compiled plan; NULL if another drew */
  gint64 time, frame;
} PxwPainting;

void pxw_painting_clear(PxwPainting *painting);

/* Paints the scene that was last compiled. Needs room in the display, and waits for any one-node
 * kernel that is not built yet. A `reduction` above 1 is followed only where the picture can
 * take it, and no build has to be waited for. */
gboolean pxw_painter_paint(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                           int reduction, PxwPainting *painting, GError **error);

/* The same for a moment that is not shown, which needs no room. */
gboolean pxw_painter_lead_in(PxwPainter *self, const PxwMoment *moment, gboolean fusing,
                             GError **error);

/* Lends another thread the engine that has seen the frames before the last one painted, and
 * replaces `moment` with that frame. Painting waits until pxw_painter_take_back(). NULL if the
 * picture depends on no earlier frame. */
PxwEngine *pxw_painter_lend(PxwPainter *self, PxwMoment **moment);
void pxw_painter_take_back(PxwPainter *self);
/* Lets go of the last moment's pictures. */
void pxw_painter_drop_moment(PxwPainter *self);

/* Starts building the library's one-node kernels in the background. Needs a device. */
void pxw_painter_prebuild(PxwPainter *self);
/* Has the kernels of such a reduced picture built in the background. */
void pxw_painter_prepare_reduced(PxwPainter *self, const PxwMoment *moment, int reduction);
