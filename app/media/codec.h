/* The video codecs that can be written, and how their software encoders are set up. */
#pragma once

#include <gst/video/video.h>

typedef enum {
  PXW_CODEC_H264,
  PXW_CODEC_H265,
  PXW_CODEC_VP9,
  PXW_CODEC_AV1,
  PXW_CODEC_PRORES,
  PXW_CODEC_FFV1,
} PxwCodecId;

#define PXW_N_CODECS (PXW_CODEC_FFV1 + 1)

typedef enum {
  PXW_SAMPLING_DELIVERY, /* opaque 4:2:0, which every player takes */
  PXW_SAMPLING_STUDIO,   /* 4:2:2 or 4:4:4, with alpha */
  PXW_SAMPLING_LOSSLESS, /* the input's own, with its range and alpha */
} PxwSampling;

typedef struct {
  PxwCodecId id;
  const char *name;  /* as --codec takes it */
  const char *title; /* as people write it */
  const char *element;
  const char *parser; /* that must follow it, or NULL */
  PxwSampling sampling;
  int default_quality;
  int least_side;
  gboolean even_size;
  int field_rows; /* the height of interlaced video is a multiple of this; 0 if it holds none */
  void (*configure)(GstElement *encoder, const GstVideoInfo *video, int quality); /* 0 to 100 */
  /* Sets the fields that muxers need and the encoder leaves out of its caps; may be NULL. */
  void (*describe)(GstStructure *caps, const GstVideoInfo *video, int quality);
} PxwCodec;

const PxwCodec *pxw_codec_get(PxwCodecId id);
/* Takes the usual spellings, such as "H.264" and "hevc". */
const PxwCodec *pxw_codec_find(const char *name, GError **error);

guint pxw_quality_to_h264_quantizer(int quality);
