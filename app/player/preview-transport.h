/* A thread that opens a scene's sources and hands out their ticks when each is due.
 *
 * No call waits for a source, but for pxw_transport_free(), which cancels what it waits for. */
#pragma once

#include "player/preview-moment.h"

typedef struct {
  gboolean playing, opening;
  gboolean has_clock; /* a source moves */
  gboolean seekable;
  PxwRatio rate;   /* nominal; 0/0 while no source is open */
  gint64 duration; /* nanoseconds; 0 if unknown or endless */

  PxwSoundInfo sound;       /* of the clock; its path is interned, and NULL if there is no sound */
  const char *failed_input; /* the node whose source would not open, or NULL; interned */
} PxwTransportState;

/* Called on the transport thread, and `changed` on others too. They must not call the transport. */
typedef struct {
  void (*moment)(PxwMoment *moment, gpointer data); /* takes it over, and may wait briefly */
  void (*changed)(gpointer data);                   /* the state or the error; returns at once */
} PxwTransportCallbacks;

typedef struct PxwTransport PxwTransport;

/* Starts out playing and looping. */
PxwTransport *pxw_transport_new(const PxwTransportCallbacks *callbacks, gpointer data);
void pxw_transport_free(PxwTransport *self);

/* NULL closes all sources. Sources that would not open are tried again; those that may be live,
 * also every few seconds while playing. */
void pxw_transport_set_scene(PxwTransport *self, PxwScene *scene);
/* Whether ticks are wanted even if no source moves. */
void pxw_transport_set_animated(PxwTransport *self, gboolean animated);
/* How many frames a seek hands out before the one sought. A change while paused seeks to the
 * same place again. */
void pxw_transport_set_lead_in(PxwTransport *self, int frames);
void pxw_transport_set_looping(PxwTransport *self, gboolean looping);
/* After the end or a failure, playing starts over. */
void pxw_transport_set_playing(PxwTransport *self, gboolean playing);
/* Nanoseconds; held within the duration. */
void pxw_transport_seek(PxwTransport *self, gint64 time);
/* The last frame, if there are fewer. */
void pxw_transport_seek_frame(PxwTransport *self, gint64 frame);

/* Sets `error` while a source has failed, or is reconnecting. */
PxwTransportState pxw_transport_get_state(PxwTransport *self, GError **error);
