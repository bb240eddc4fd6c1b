/* Corrects what GStreamer's MP4 and QuickTime elements make of a track's start and length. */
#pragma once

#include <gst/gst.h>

/* qtdemux takes a track that lasts under a fifth of the movie for a poster, and ignores it. This
 * makes it keep such sound, and such video if there is no other. `file` may read any format. */
void pxw_mp4_keep_short_tracks(GstElement *file);

/* Whether such an element has read a movie whose video has no edit list. qtdemux then moves the
 * first frame to time 0, and so ahead of its sound. */
gboolean pxw_mp4_has_unedited_video(GstElement *file);

gboolean pxw_mp4_is_muxer(GstElement *muxer);

/* The muxer ends a track by its decoding times. With reordered frames and a variable rate, that can
 * be before the last frames show. This makes the track that was added last, with `pad`, end with
 * its last frame. */
void pxw_mp4_keep_last_frames(GstElement *muxer, GstPad *pad);

/* The part of a track that plays, in nanoseconds. The rest is there for the decoder's sake. */
typedef struct {
  gint64 hidden; /* at the start */
  gint64 end;    /* on the movie's clock; G_MAXINT64 for no limit */
} PxwMp4Edit;

/* For the track that was added last. The muxer owns the result, which may be changed until that
 * track's stream is ended. */
PxwMp4Edit *pxw_mp4_edit_last_track(GstElement *muxer);
