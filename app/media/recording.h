/* Recordings of live sources, whose files must play however they are cut off. */
#pragma once

#include "media/pipeline.h"

/* Has the encoder, muxer and file pass each frame on at once, with no index that only the end would
 * write. Call it before the pipeline plays. */
void pxw_recording_tune(PxwPipeline *pipeline);

/* For reading such a file back, on an MP4 demuxer's video pad. It guesses a new rate for each
 * fragment, at which VP9 and AV1 decoders start over and lose all up to the next key frame. */
void pxw_recording_hold_rate(GstPad *pad);
