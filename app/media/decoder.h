/* Builds the pipeline that turns a source's text into raw video in a native format. */
#pragma once

#include "media/pipeline.h"
#include "media/source-private.h"
#include "media/video-format.h"

typedef struct {
  PxwPipeline *pipeline;
  GstAppSink *sink;
  GstElement *converter; /* passes native formats through */
  GstElement *file;      /* NULL unless it reads one, which must not lead to the network */

  /* Learned from the stream before its first frame; `lock` guards them. */
  GMutex lock;
  gboolean hardware_allowed, hardware_found;
  GstElementFactory *codec; /* the video decoder that was tried last; the registry owns it */
  int orientation;
  guint n_sound_tracks;
  gboolean alpha_stream;
  GstVideoColorimetry container_colors;
  GstClockTime trimmed_start; /* of the last edit that had frames before it */
  GstClockTime whole_start;   /* of the last edit that began with a frame */
} PxwDecoder;

/* The pipeline is not started. */
PxwDecoder *pxw_decoder_new(const PxwSourceRequest *request, GError **error);
void pxw_decoder_free(PxwDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDecoder, pxw_decoder_free)

/* The name of the element that decodes the video, which lives as long as the process, or NULL. */
const char *pxw_decoder_get_name(PxwDecoder *decoder);
gboolean pxw_decoder_uses_hardware(PxwDecoder *decoder);
/* Whether a hardware decoder offered to take the stream, be it allowed or not. */
gboolean pxw_decoder_has_found_hardware(PxwDecoder *decoder);
/* Stops the pipeline, so that it chooses its decoder afresh. At first hardware is not allowed. */
void pxw_decoder_allow_hardware(PxwDecoder *decoder, gboolean allowed);

/* The colors of frames with these caps, completed by what the container says. */
GstVideoColorimetry pxw_decoder_get_colorimetry(PxwDecoder *decoder, const GstCaps *caps);
/* Where the first frame lies on the clock of the file's sound. */
gint64 pxw_decoder_get_sound_origin(PxwDecoder *decoder, GstSample *first);
int pxw_decoder_get_orientation(PxwDecoder *decoder);
guint pxw_decoder_count_sound_tracks(PxwDecoder *decoder);
/* Whether alpha comes as a stream of its own, as in WebM. Without a plugin it is passed over. */
gboolean pxw_decoder_has_alpha_stream(PxwDecoder *decoder);
