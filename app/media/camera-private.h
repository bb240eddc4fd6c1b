/* Opens a camera as the start of a pipeline. */
#pragma once

#include "media/pipeline.h"
#include "media/source.h"

/* Adds the camera called `name` (the first if that is empty), in the mode nearest to the options'
 * size and rate. Returns the element that gives its raw video. */
GstElement *pxw_camera_add(PxwPipeline *pipeline, const char *name, const PxwSourceOptions *options,
                           GError **error);
