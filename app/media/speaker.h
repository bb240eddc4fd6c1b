/* Plays a file's sound in step with a picture, on a thread of its own.
 *
 * Sound is a courtesy: with no sound device, or a track that cannot be read, there is silence. */
#pragma once

#include <glib-object.h>

#include "media/source.h"

typedef struct PxwSpeaker PxwSpeaker;

/* `sink` is a GStreamer element to play into, or NULL for the desktop's sound device. */
PxwSpeaker *pxw_speaker_new(GObject *sink);
/* Waits for the thread. */
void pxw_speaker_free(PxwSpeaker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwSpeaker, pxw_speaker_free)

/* Says that the frame `seconds` after the first is on show now. Call it as the picture moves: the
 * sound jumps when the picture does, and stops when the calls stop, or while the picture cannot
 * keep pace. Never blocks. */
void pxw_speaker_follow(PxwSpeaker *self, const PxwSoundInfo *sound, double seconds);
/* Lets go of the file and the device. Never blocks. */
void pxw_speaker_hush(PxwSpeaker *self);
