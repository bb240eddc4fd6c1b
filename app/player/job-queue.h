/* A bounded queue between two threads, which holds the faster one back. */
#pragma once

#include <glib.h>

typedef struct PxwQueue PxwQueue;

PxwQueue *pxw_queue_new(guint capacity, GDestroyNotify free_item);
void pxw_queue_free(PxwQueue *queue);

/* Takes `item`, waiting for room. FALSE, and the item is freed, if the queue is closed. */
gboolean pxw_queue_push(PxwQueue *queue, gpointer item);
/* Waits for an item; NULL once the queue is closed and empty. */
gpointer pxw_queue_pop(PxwQueue *queue);
/* Returns once pxw_queue_pop() is waiting for an item, or the queue is closed. */
void pxw_queue_wait_for_taker(PxwQueue *queue);
gboolean pxw_queue_is_empty(PxwQueue *queue);
/* For either side: no more items will be added. */
void pxw_queue_close(PxwQueue *queue);
