/* The kinds of video file that can be written, and the codec and pixel format that one gets. */
#pragma once

#include "media/codec.h"
#include "media/sink-private.h"

typedef struct {
  const char *extension;
  const char *muxer;
  const char *sound_encoder; /* for sound that cannot be copied */
  guint codecs; /* a bit for each PxwCodecId that it holds; the lowest is the default */
} PxwVideoFileFormat;

/* NULL for an unknown extension. */
const PxwVideoFileFormat *pxw_video_file_format_find(const char *extension);

/* The codec that the sink's options name, or else the one that suits its picture. */
const PxwCodec *pxw_video_file_choose_codec(const PxwVideoFileFormat *file, const PxwSink *sink,
                                            GError **error);
/* Sets the sink's format to what the codec's software encoder takes. */
void pxw_video_file_choose_format(const PxwCodec *codec, PxwSink *sink);
/* For a target that cannot hold `codec`: the error says which can. Returns FALSE. */
gboolean pxw_video_file_refuse_codec(const PxwCodec *codec, GError **error);
