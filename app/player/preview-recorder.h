/* A thread that makes one recording of what a preview plays, however slowly that is shown.
 *
 * No call waits for the thread, but for pxw_recorder_free(). */
#pragma once

#include "player/preview-moment.h"

typedef struct PxwRecorder PxwRecorder;

/* `changed` is called on the thread when the recording has ended, and must return at once. */
PxwRecorder *pxw_recorder_new(const char *target, const char *device,
                              void (*changed)(gpointer data), gpointer data);
/* Stops, and waits until the file is finished. */
void pxw_recorder_free(PxwRecorder *self);

/* What to draw from now on. While it is NULL or has a mistake, nothing is recorded. */
void pxw_recorder_set_scene(PxwRecorder *self, PxwScene *scene);
/* Copies the moment. If the thread is behind, it misses the oldest. */
void pxw_recorder_offer(PxwRecorder *self, const PxwMoment *moment);
void pxw_recorder_stop(PxwRecorder *self);

/* Seconds recorded. */
double pxw_recorder_get_length(PxwRecorder *self);
/* Whether the recording has ended, by itself or not; `failure` is then set if something went
 * wrong. */
gboolean pxw_recorder_has_ended(PxwRecorder *self, GError **failure);
