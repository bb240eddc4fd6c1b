/* Makes an encoding pipeline fit for a live source, whose file must play however it is cut off. */
#pragma once

#include "media/pipeline.h"

/* Has the encoder, muxer and file pass each frame on at once, with no index that only the end would
 * write. Call it before the pipeline plays. */
void pxw_recording_tune(PxwPipeline *pipeline);
