/* Builds the pipeline that turns a source's text into raw video in a native format. */
#pragma once

#include "media/pipeline.h"
#include "media/source-private.h"
#include "media/video-format.h"

typedef struct {
  PxwPipeline *pipeline;
  GstAppSink *sink;
  GstElement *converter; /* passes native formats through */
  gboolean local;        /* reads a file, which must not lead to the network */

  /* Learned from the stream before its first frame; `lock` guards them. */
  GMutex lock;
  int orientation;
  guint n_sound_tracks;
  GstVideoColorimetry container_colors;
  GstClockTime trimmed_start; /* of the last edit that had frames before it */
  GstClockTime whole_start;   /* of the last edit that began with a frame */
} PxwDecoder;

/* The pipeline is not started. */
PxwDecoder *pxw_decoder_new(const PxwSourceRequest *request, GError **error);
void pxw_decoder_free(PxwDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDecoder, pxw_decoder_free)

/* The colors of frames with these caps, completed by what the container says. */
GstVideoColorimetry pxw_decoder_get_colorimetry(PxwDecoder *decoder, const GstCaps *caps);
int pxw_decoder_get_orientation(PxwDecoder *decoder);
guint pxw_decoder_count_sound_tracks(PxwDecoder *decoder);
