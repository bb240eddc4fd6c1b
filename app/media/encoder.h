/* The video file formats that can be written, and how their encoders are set up. */
#pragma once

#include "media/pipeline.h"

/* An encoder on special hardware, which takes NV12. Properties are "NAME=VALUE" or plain names,
 * separated by spaces; those that a driver does not offer are passed over. */
typedef struct {
  const char *element;
  const char *settings;   /* for a constant quantizer, and no reordered frames */
  const char *quantizers; /* the properties that take it */
} PxwHardwareEncoder;

typedef struct {
  const char *element;
  gboolean even_size; /* it takes only even widths and heights */
  int default_quality;
  void (*configure)(GstElement *encoder, int quality); /* 0 to 100 */
  const PxwHardwareEncoder *hardware; /* in order of choice, ending in zeros; may be NULL */
  const char *parser;                 /* that goes between those and a muxer */
} PxwVideoCodec;

/* The first hardware encoder that is installed and proves able to encode a frame with these caps,
 * or NULL. */
const PxwHardwareEncoder *pxw_video_codec_find_hardware(const PxwVideoCodec *codec, GstCaps *caps,
                                                        int quality);
/* Appends the encoder and the parser, as pxw_pipeline_append() does, and returns the latter. */
GstElement *pxw_hardware_encoder_append(const PxwHardwareEncoder *hardware,
                                        const PxwVideoCodec *codec, PxwPipeline *pipeline,
                                        GstElement *previous, int quality, GError **error);

typedef struct {
  const char *extension;
  const char *muxer;
  const PxwVideoCodec *video;
  const char *sound_encoder; /* for sound that cannot be copied */
} PxwVideoFileFormat;

/* NULL for an unknown extension. */
const PxwVideoFileFormat *pxw_video_file_format_find(const char *extension);
