/* Recycles the memory of equal frames, since fresh pages cost more than reading into them. */
#pragma once

#include "engine/picture.h"

typedef struct PxwFramePool PxwFramePool;

PxwFramePool *pxw_frame_pool_new(const PxwFormat *format, int width, int height);
/* Its pictures stay valid. */
void pxw_frame_pool_unref(PxwFramePool *pool);

/* A picture with unpadded rows, for the caller to fill before sharing it. It goes back to the pool
 * with its last reference, on any thread. */
PxwPicture *pxw_frame_pool_take(PxwFramePool *pool, GError **error);
