/* Knows the number and time of a video file's key frames, from its packets and without decoding.
 *
 * The file is read only as far as questions reach. Times count from the first frame. */
#pragma once

#include <gio/gio.h>

typedef struct PxwFrameIndex PxwFrameIndex;

typedef struct {
  gint64 number, time;
} PxwFramePlace;

/* `first_time` is that of the first decoded frame, by pxw_pipeline_get_time(). Touches no file. */
PxwFrameIndex *pxw_frame_index_new(const char *path, gint64 first_time);
void pxw_frame_index_free(PxwFrameIndex *index);

/* Finds the last frame that is past neither member of `limit`, and the frame to decode it from.
 * FALSE if canceled, or if the packets do not tell: some containers give them no times. */
gboolean pxw_frame_index_find(PxwFrameIndex *index, PxwFramePlace limit, PxwFramePlace *frame,
                              PxwFramePlace *key, GCancellable *cancellable);
