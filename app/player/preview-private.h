/* The preview's state, shared by its setters and by what reports to its caller. */
#pragma once

#include "player/preview-recorder.h"
#include "player/preview-renderer.h"
#include "player/preview-transport.h"
#include "player/preview.h"

#define NO_FRAME (-1)

/* What the caller has changed since the threads were last told. */
typedef struct {
  gboolean scene, rendering, playing, position;
} Changes;

/* All of it belongs to the caller's thread; the other threads only wake `source`, and offer
 * moments to `renderer` and `recorder`. */
struct PxwPreview {
  PxwPreviewCallbacks callbacks;
  gpointer data;
  GSource *source;
  PxwRenderer *renderer;
  PxwLookout *lookout;
  PxwTransport *transport;
  PxwRecorder *recorder; /* or NULL; changed under the lock */
  GMutex recorder_lock;

  PxwGraph *graph;
  char *node, *second_node, *device;
  guint attempt; /* at opening the device */
  GHashTable *overrides;
  gboolean trusted, fusing, playing;
  gint64 position;
  gint64 sought_frame; /* in place of `position`; it holds until playing goes on */
  Changes changes;

  PxwScene *scene;
  GError *scene_error;

  /* What the caller was last told. */
  gint64 frame, n_frames;
  PxwCompiled *compiled;
  GError *error;
};

/* Frees the recorder before, if any. */
void pxw_preview_replace_recorder(PxwPreview *self, PxwRecorder *recorder);
/* Tells the caller's callbacks all that is new. */
void pxw_preview_deliver(PxwPreview *self);
