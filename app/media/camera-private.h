/* Cameras as the start or the end of a pipeline. */
#pragma once

#include "media/pipeline.h"
#include "media/source.h"

/* The whole name of the camera that has `wanted` in its name; the first camera if that is empty. */
char *pxw_camera_find(const char *wanted, GError **error);
/* Adds the camera of that whole name, in the mode nearest to the options' size and rate. Returns
 * the element that gives its raw video. */
GstElement *pxw_camera_add(PxwPipeline *pipeline, const char *name, const PxwSourceOptions *options,
                           GError **error);

/* Adds a camera that other programs can open: the v4l2loopback device of that name or path, else a
 * new one in PipeWire. Returns the element that takes its raw video. With `paced`, each frame waits
 * for its time. */
GstElement *pxw_camera_offer(PxwPipeline *pipeline, const char *name, gboolean paced,
                             GError **error);

/* Of GstDevice: those of a class, such as "Video/Source", that work with raw video or MJPEG. */
GPtrArray *pxw_camera_find_devices(const char *device_class);
