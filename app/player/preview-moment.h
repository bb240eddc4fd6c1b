/* A tick of a preview, and what is needed to draw it. */
#pragma once

#include "player/feed.h"
#include "player/preview-scene.h"

typedef struct {
  PxwTick *tick;
  PxwScene *scene; /* it serves every scene with the same sources as this one */
  /* The main input's format, depth, colors and pixel aspect, and the clock's rate. No pointers. */
  PxwSourceInfo main;
  guint run;        /* the same for moments that no pause lies between; never 0 */
  guint take;       /* the same for moments that no seek lies between */
  gboolean lead_in; /* it fills the delays for the frame that was sought, and is not shown */
} PxwMoment;

/* The same moment of another scene with the same sources. */
PxwMoment *pxw_moment_copy(const PxwMoment *moment, PxwScene *scene);
void pxw_moment_free(PxwMoment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwMoment, pxw_moment_free)

/* The pictures under the names that `scene` has for them; free the array with g_free(). */
PxwEngineInput *pxw_moment_list_inputs(const PxwMoment *moment, const PxwScene *scene);
/* The request points to `inputs` and `output`. */
PxwRequest pxw_moment_make_request(const PxwMoment *moment, const PxwScene *scene,
                                   const PxwEngineInput *inputs, const PxwEngineOutput *output);
