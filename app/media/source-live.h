/* Sources whose frames come at their own pace: cameras, network streams and live pipelines. */
#pragma once

#include "media/pipeline.h"
#include "media/source-private.h"

/* Opens a camera, URI, pipeline or test pattern. If it turns out to be live, reading gives its
 * newest frame and never fails: it waits while the source reconnects. */
PxwSource *pxw_stream_source_open(const PxwSourceRequest *request, GCancellable *cancellable,
                                  GError **error);

/* How long a source may give no frame before it counts as stalled; for ever unless it is live. */
GstClockTime pxw_live_get_patience(const PxwSourceInfo *info, gboolean first_frame);
