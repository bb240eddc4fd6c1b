/* Makes images, counts those that are held, and reuses their textures once they are dropped.
 *
 * Used on the thread where the GL context is current; images may be dropped on any. */
#pragma once

#include "display/display.h"

typedef struct PxwImagePool PxwImagePool;

PxwImagePool *pxw_image_pool_new(PxwDisplayRoomFunc room, gpointer data);
/* `room` is not called after this. */
void pxw_image_pool_free(PxwImagePool *pool);
gboolean pxw_image_pool_has_room(PxwImagePool *pool);

/* An image whose texture is bound to GL_TEXTURE_2D, waiting to be filled. */
PxwDisplayImage *pxw_image_pool_take_texture(PxwImagePool *pool, int width, int height);
/* Keeps the texture of an image that could not be filled from being reused: it may lack storage. */
void pxw_image_pool_discard_texture(PxwDisplayImage *image);
/* An image of a picture in host memory, to which it keeps a reference. */
PxwDisplayImage *pxw_image_pool_wrap(PxwImagePool *pool, PxwPicture *picture);
