/* Puts a codec's encoder into a pipeline, on special hardware or in software. */
#pragma once

#include "media/codec.h"
#include "media/pipeline.h"

/* An encoder on special hardware, which takes NV12. Properties are "NAME=VALUE" or plain names,
 * separated by spaces; those that a driver does not offer are passed over. */
typedef struct {
  const char *element;
  const char *settings;   /* for a constant quantizer, and no reordered frames */
  const char *quantizers; /* the properties that take it */
} PxwHardwareEncoder;

/* The first hardware encoder that is installed and proves able to encode a frame with these caps,
 * or NULL. */
const PxwHardwareEncoder *pxw_hardware_encoder_find(const PxwCodec *codec, GstCaps *caps,
                                                    int quality);

/* These append as pxw_pipeline_append() does, and return the element that a muxer can follow. */
GstElement *pxw_hardware_encoder_append(const PxwHardwareEncoder *hardware, PxwPipeline *pipeline,
                                        GstElement *previous, int quality, GError **error);
GstElement *pxw_software_encoder_append(const PxwCodec *codec, const GstVideoInfo *video,
                                        PxwPipeline *pipeline, GstElement *previous, int quality,
                                        GError **error);
