/* The video file formats that can be written, and how their encoders are set up. */
#pragma once

#include "media/pipeline.h"

typedef struct {
  const char *element;
  gboolean even_size; /* it takes only even widths and heights */
  int default_quality;
  void (*configure)(GstElement *encoder, int quality); /* 0 to 100 */
} PxwVideoCodec;

typedef struct {
  const char *extension;
  const char *muxer;
  const PxwVideoCodec *video;
  const char *sound_encoder; /* for sound that cannot be copied */
} PxwVideoFileFormat;

/* NULL for an unknown extension. */
const PxwVideoFileFormat *pxw_video_file_format_find(const char *extension);
