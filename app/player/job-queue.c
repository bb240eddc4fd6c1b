#include "player/job-queue.h"

struct PxwQueue {
  GMutex lock;
  GCond changed;
  GQueue items;
  guint capacity;
  gboolean closed, awaited;
  GDestroyNotify free_item;
};

PxwQueue *pxw_queue_new(guint capacity, GDestroyNotify free_item)
{
  PxwQueue *queue = g_new0(PxwQueue, 1);
  g_mutex_init(&queue->lock);
  g_cond_init(&queue->changed);
  queue->capacity = capacity;
  queue->free_item = free_item;
  return queue;
}

void pxw_queue_free(PxwQueue *queue)
{
  g_queue_clear_full(&queue->items, queue->free_item);
  g_cond_clear(&queue->changed);
  g_mutex_clear(&queue->lock);
  g_free(queue);
}

gboolean pxw_queue_push(PxwQueue *queue, gpointer item)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->lock);
  while (!queue->closed && queue->items.length >= queue->capacity)
    g_cond_wait(&queue->changed, &queue->lock);
  if (queue->closed) {
    queue->free_item(item);
    return FALSE;
  }
  g_queue_push_tail(&queue->items, item);
  g_cond_broadcast(&queue->changed);
  return TRUE;
}

gpointer pxw_queue_pop(PxwQueue *queue)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->lock);
  queue->awaited = TRUE;
  g_cond_broadcast(&queue->changed);
  while (!queue->closed && queue->items.length == 0)
    g_cond_wait(&queue->changed, &queue->lock);
  queue->awaited = FALSE;
  g_cond_broadcast(&queue->changed);
  return g_queue_pop_head(&queue->items);
}

void pxw_queue_wait_for_taker(PxwQueue *queue)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->lock);
  while (!queue->closed && (!queue->awaited || queue->items.length > 0))
    g_cond_wait(&queue->changed, &queue->lock);
}

gboolean pxw_queue_is_empty(PxwQueue *queue)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->lock);
  return queue->items.length == 0;
}

void pxw_queue_close(PxwQueue *queue)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->lock);
  queue->closed = TRUE;
  g_cond_broadcast(&queue->changed);
}
