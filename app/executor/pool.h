/* Memory that is used again and again. It grows on demand and frees what lies unused, since the
 * device is shared with other programs. One thread at a time. */
#pragma once

#include "executor/fault.h"

#define PXW_MEGABYTE 1e6

typedef enum {
  PXW_MEMORY_DEVICE,
  PXW_MEMORY_PINNED, /* host memory that the device reaches at full speed */
} PxwMemoryKind;

typedef struct PxwBlock {
  cl_mem mem;
  void *host; /* of pinned memory, which is used through this pointer alone */
  size_t size;
  /* The pool's own. */
  unsigned last_used;
  struct PxwBlock *next;
} PxwBlock;

typedef struct PxwPool PxwPool;

/* A spare block is freed after this many ticks. */
#define PXW_POOL_PATIENCE 120

/* `queue` gives the context and device, and maps pinned memory. */
PxwPool *pxw_pool_new(cl_command_queue queue, PxwMemoryKind kind, PxwFault *fault);
/* Every block must have been given back. */
void pxw_pool_free(PxwPool *pool);

/* A block of at least `size` bytes, which may be 0, with undefined contents. */
PxwBlock *pxw_pool_take(PxwPool *pool, unsigned long long size, PxwFault *fault);
/* `block` may be NULL. Commands that use it may still be pending if its next user enqueues on the
 * same in-order queue. */
void pxw_pool_give(PxwPool *pool, PxwBlock *block);
/* Call once a frame. */
void pxw_pool_tick(PxwPool *pool);
/* The bytes held, spare or taken. */
size_t pxw_pool_count_bytes(const PxwPool *pool);
