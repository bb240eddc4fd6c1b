#include "display/image-pool.h"

#include "display/gl.h"

/* Shared by its owner and every image. */
struct PxwImagePool {
  GMutex lock;
  GArray *idle; /* of PxwTexture, longest idle first */
  guint n_held;
  PxwDisplayRoomFunc room;
  gpointer room_data;
};

typedef struct {
  PxwDisplayImage image;
  PxwImagePool *pool;
  PxwPicture *picture; /* the owner of `image.pixels` */
} PooledImage;

PxwImagePool *pxw_image_pool_new(PxwDisplayRoomFunc room, gpointer data)
{
  PxwImagePool *pool = g_atomic_rc_box_new0(PxwImagePool);
  g_mutex_init(&pool->lock);
  pool->idle = g_array_new(FALSE, FALSE, sizeof(PxwTexture));
  pool->room = room;
  pool->room_data = data;
  return pool;
}

static void clear_pool(gpointer data)
{
  PxwImagePool *pool = data;
  g_array_unref(pool->idle);
  g_mutex_clear(&pool->lock);
}

void pxw_image_pool_free(PxwImagePool *pool)
{
  g_mutex_lock(&pool->lock);
  pool->room = NULL;
  for (guint i = 0; i < pool->idle->len; i++)
    pxw_texture_clear(&g_array_index(pool->idle, PxwTexture, i));
  g_mutex_unlock(&pool->lock);
  g_atomic_rc_box_release_full(pool, clear_pool);
}

gboolean pxw_image_pool_has_room(PxwImagePool *pool)
{
  g_mutex_lock(&pool->lock);
  gboolean room = pool->n_held < PXW_DISPLAY_MAX_IMAGES;
  g_mutex_unlock(&pool->lock);
  return room;
}

static PooledImage *new_image(PxwImagePool *pool, int width, int height)
{
  PooledImage *pooled = g_atomic_rc_box_new0(PooledImage);
  pooled->image = (PxwDisplayImage){.width = width, .height = height, .pixel_aspect = 1};
  pooled->pool = g_atomic_rc_box_acquire(pool);
  g_mutex_lock(&pool->lock);
  pool->n_held++;
  g_mutex_unlock(&pool->lock);
  return pooled;
}

PxwDisplayImage *pxw_image_pool_take_texture(PxwImagePool *pool, int width, int height)
{
  PxwTexture texture = {0};
  g_mutex_lock(&pool->lock);
  if (pool->idle->len > 0) {
    texture = g_array_index(pool->idle, PxwTexture, 0);
    g_array_remove_index(pool->idle, 0);
  }
  g_mutex_unlock(&pool->lock);
  pxw_texture_prepare(&texture, width, height);

  PooledImage *pooled = new_image(pool, width, height);
  pooled->image.texture = texture.name;
  return &pooled->image;
}

void pxw_image_pool_discard_texture(PxwDisplayImage *image)
{
  glDeleteTextures(1, &image->texture);
  image->texture = 0;
}

PxwDisplayImage *pxw_image_pool_wrap(PxwImagePool *pool, PxwPicture *picture)
{
  const PxwFrame *frame = pxw_picture_get_frame(picture);
  PooledImage *pooled = new_image(pool, frame->width, frame->height);
  pooled->picture = pxw_picture_ref(picture);
  pooled->image.pixels = frame->planes[0];
  pooled->image.stride = frame->strides[0];
  return &pooled->image;
}

static void give_back(gpointer data)
{
  PooledImage *pooled = data;
  PxwImagePool *pool = pooled->pool;
  g_clear_pointer(&pooled->picture, pxw_picture_unref);

  g_mutex_lock(&pool->lock);
  if (pooled->image.texture) {
    PxwTexture texture = {pooled->image.texture, pooled->image.width, pooled->image.height};
    g_array_append_val(pool->idle, texture);
  }
  if (pool->n_held-- == PXW_DISPLAY_MAX_IMAGES && pool->room)
    pool->room(pool->room_data);
  g_mutex_unlock(&pool->lock);
  g_atomic_rc_box_release_full(pool, clear_pool);
}

PxwDisplayImage *pxw_display_image_ref(PxwDisplayImage *image)
{
  return g_atomic_rc_box_acquire(image);
}

void pxw_display_image_unref(PxwDisplayImage *image)
{
  g_atomic_rc_box_release_full(image, give_back);
}

GBytes *pxw_display_image_get_bytes(PxwDisplayImage *image)
{
  g_return_val_if_fail(image->pixels != NULL, NULL);
  gsize size = image->stride * (gsize)(image->height - 1) + (gsize)image->width * 4;
  return g_bytes_new_with_free_func(image->pixels, size, (GDestroyNotify)pxw_display_image_unref,
                                    pxw_display_image_ref(image));
}
