/* Reads one sound track of a file, as packets that a given container takes.
 *
 * Each track has a demuxer of its own. Tracks that share one, with each other or with the video,
 * block it as soon as one of them is read ahead of the rest. */
#pragma once

#include "media/pipeline.h"

typedef struct PxwSoundTrack PxwSoundTrack;

typedef struct {
  const char *path;
  guint number;        /* from 0 */
  GstCaps *accepted;   /* a track that fits is copied */
  const char *encoder; /* for one that does not */
  /* The time in the file before which nothing is wanted, or G_MININT64. Uncompressed and re-encoded
   * sound starts exactly there, and the rest a little earlier. */
  gint64 start;
} PxwSoundTrackRequest;

PxwSoundTrack *pxw_sound_track_open(const PxwSoundTrackRequest *request, GCancellable *cancellable,
                                    GError **error);
void pxw_sound_track_free(PxwSoundTrack *track);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSoundTrack, pxw_sound_track_free)

/* By their order in the file. Their numbers put uncompressed tracks first. */
int pxw_sound_track_compare(const PxwSoundTrack *a, const PxwSoundTrack *b);
gboolean pxw_sound_track_is_copied(const PxwSoundTrack *track);
/* The number of channels if the encoder takes fewer than there were, else 0. */
int pxw_sound_track_get_downmix(const PxwSoundTrack *track);
/* NULL if the track ends before the start. */
GstCaps *pxw_sound_track_get_caps(const PxwSoundTrack *track);
/* The track's language and title. */
GstTagList *pxw_sound_track_get_tags(const PxwSoundTrack *track);
/* How long the encoder warms up: the first packet is that much ahead of the sound in it. */
gint64 pxw_sound_track_get_delay(const PxwSoundTrack *track);

/* The current packet, which the track owns, and its time in the file; NULL at the end. Headers
 * have the time of the packet before. */
GstBuffer *pxw_sound_track_peek(const PxwSoundTrack *track, gint64 *time);
gboolean pxw_sound_track_advance(PxwSoundTrack *track, GCancellable *cancellable, GError **error);
