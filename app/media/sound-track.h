/* Reads one sound track of a file, as packets that a given container takes.
 *
 * Each track has a demuxer of its own. Tracks that share one, with each other or with the video,
 * block it as soon as one of them is read ahead of the rest. */
#pragma once

#include "media/pipeline.h"

typedef struct PxwSoundTrack PxwSoundTrack;

/* Copies track `number` (from 0) if it fits `accepted`, and else passes it through `encoder`. */
PxwSoundTrack *pxw_sound_track_open(const char *path, guint number, GstCaps *accepted,
                                    const char *encoder, GCancellable *cancellable, GError **error);
void pxw_sound_track_free(PxwSoundTrack *track);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSoundTrack, pxw_sound_track_free)

gboolean pxw_sound_track_is_copied(const PxwSoundTrack *track);
GstCaps *pxw_sound_track_get_caps(const PxwSoundTrack *track);

/* The current packet, which the track owns, and its time in the file; NULL at the end. Headers
 * have the time of the packet before. */
GstBuffer *pxw_sound_track_peek(const PxwSoundTrack *track, gint64 *time);
gboolean pxw_sound_track_advance(PxwSoundTrack *track, GCancellable *cancellable, GError **error);
