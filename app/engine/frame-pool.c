#include "engine/frame-pool.h"

#include "graph/error.h"

#include <glib/gi18n-lib.h>

/* Lets a CPU device use the planes where they are. */
#define PLANE_ALIGNMENT 4096

struct PxwFramePool {
  PxwFrame shape;
  gsize offsets[PXW_MAX_PLANES], size;
  GAsyncQueue *idle; /* of Block */
};

typedef struct {
  PxwFramePool *pool; /* referenced while the block is in use */
  guint8 bytes[];
} Block;

static gsize count_padding(guintptr position)
{
  return -position % PLANE_ALIGNMENT;
}

PxwFramePool *pxw_frame_pool_new(const PxwFormat *format, int width, int height)
{
  PxwFramePool *pool = g_atomic_rc_box_new0(PxwFramePool);
  pool->shape = (PxwFrame){.format = *format, .width = width, .height = height};
  pool->idle = g_async_queue_new_full(g_free);
  for (int plane = 0; plane < pxw_format_count_planes(format); plane++) {
    pool->shape.strides[plane] = pxw_format_row_bytes(format, plane, width);
    pool->offsets[plane] = pool->size;
    pool->size += pool->shape.strides[plane] * pxw_format_count_rows(format, plane, height);
    pool->size += count_padding(pool->size);
  }
  return pool;
}

static void clear_pool(gpointer data)
{
  g_async_queue_unref(((PxwFramePool *)data)->idle);
}

void pxw_frame_pool_unref(PxwFramePool *pool)
{
  g_atomic_rc_box_release_full(pool, clear_pool);
}

static void return_block(gpointer data)
{
  PxwFramePool *pool = ((Block *)data)->pool;
  g_async_queue_push_front(pool->idle, data);
  pxw_frame_pool_unref(pool);
}

PxwPicture *pxw_frame_pool_take(PxwFramePool *pool, GError **error)
{
  Block *block = g_async_queue_try_pop(pool->idle);
  if (!block)
    block = g_try_malloc(sizeof *block + PLANE_ALIGNMENT + pool->size);
  if (!block) {
    g_set_error(error, PXW_ERROR, PXW_ERROR_DEVICE,
                _("There is not enough memory for a frame of %dx%d."), pool->shape.width,
                pool->shape.height);
    return NULL;
  }
  block->pool = g_atomic_rc_box_acquire(pool);

  PxwFrame frame = pool->shape;
  guint8 *start = block->bytes + count_padding((guintptr)block->bytes);
  for (int plane = 0; plane < pxw_format_count_planes(&frame.format); plane++)
    frame.planes[plane] = start + pool->offsets[plane];
  return pxw_picture_wrap(&frame, return_block, block);
}
