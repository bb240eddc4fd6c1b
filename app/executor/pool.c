#include "executor/pool.h"

#include <stdlib.h>

#define SMALLEST_BLOCK 256

struct PxwPool {
  cl_command_queue queue;
  cl_context context;
  PxwMemoryKind kind;
  cl_ulong largest; /* allocation that the device allows */
  PxwBlock *spare;
  size_t bytes;
  unsigned now;
};

PxwPool *pxw_pool_new(cl_command_queue queue, PxwMemoryKind kind, PxwFault *fault)
{
  PxwPool setup = {.queue = queue, .kind = kind};
  cl_device_id device = NULL;
  clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &setup.context, NULL);
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
  cl_int status = clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof setup.largest,
                                  &setup.largest, NULL);
  if (!pxw_fault_check(fault, status, "clGetDeviceInfo"))
    return NULL;

  PxwPool *pool = malloc(sizeof *pool);
  if (!pool) {
    pxw_fault_check(fault, CL_OUT_OF_HOST_MEMORY, "malloc");
    return NULL;
  }
  *pool = setup;
  clRetainCommandQueue(queue);
  return pool;
}

static void destroy_block(PxwPool *pool, PxwBlock *block)
{
  if (block->host) {
    clEnqueueUnmapMemObject(pool->queue, block->mem, block->host, 0, NULL, NULL);
    clFlush(pool->queue);
  }
  if (block->mem)
    clReleaseMemObject(block->mem);
  pool->bytes -= block->size;
  free(block);
}

static void drop_spare(PxwPool *pool, unsigned idle_ticks)
{
  for (PxwBlock **link = &pool->spare; *link;) {
    PxwBlock *block = *link;
    if (pool->now - block->last_used >= idle_ticks) {
      *link = block->next;
      destroy_block(pool, block);
    } else {
      link = &block->next;
    }
  }
}

void pxw_pool_free(PxwPool *pool)
{
  if (!pool)
    return;
  drop_spare(pool, 0);
  clFinish(pool->queue);
  clReleaseCommandQueue(pool->queue);
  free(pool);
}

/* The smallest spare block that fits without wasting more than half of itself. */
static PxwBlock *take_spare(PxwPool *pool, size_t size)
{
  PxwBlock **best = NULL;
  for (PxwBlock **link = &pool->spare; *link; link = &(*link)->next)
    if ((*link)->size >= size && (*link)->size / 2 <= size &&
        (!best || (*link)->size < (*best)->size))
      best = link;
  if (!best)
    return NULL;
  PxwBlock *block = *best;
  *best = block->next;
  return block;
}

static PxwBlock *create_block(PxwPool *pool, size_t size, cl_int *status)
{
  PxwBlock *block = calloc(1, sizeof *block);
  if (!block) {
    *status = CL_OUT_OF_HOST_MEMORY;
    return NULL;
  }
  block->size = size;
  pool->bytes += size;

  bool pinned = pool->kind == PXW_MEMORY_PINNED;
  cl_mem_flags flags = CL_MEM_READ_WRITE | (pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
  block->mem = clCreateBuffer(pool->context, flags, size, NULL, status);
  if (*status == CL_SUCCESS && pinned)
    block->host = clEnqueueMapBuffer(pool->queue, block->mem, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                     0, size, 0, NULL, NULL, status);
  if (*status == CL_SUCCESS)
    return block;
  destroy_block(pool, block);
  return NULL;
}

/* Up to a sixteenth more, so that a slowly growing size does not allocate at every step. */
static size_t add_headroom(const PxwPool *pool, size_t size)
{
  size_t step = SMALLEST_BLOCK;
  while (step <= size / 32)
    step *= 2;
  size_t rounded = (size + step - 1) / step * step;
  return rounded <= pool->largest ? rounded : size;
}

PxwBlock *pxw_pool_take(PxwPool *pool, unsigned long long size, PxwFault *fault)
{
  if (size > pool->largest) {
    pxw_fault_set(fault,
                  "The picture needs %.0f MB of memory in one piece, but the device allows "
                  "%.0f MB. Use a smaller picture or another device.",
                  (double)size / PXW_MEGABYTE, (double)pool->largest / PXW_MEGABYTE);
    return NULL;
  }
  size_t needed = size < SMALLEST_BLOCK ? SMALLEST_BLOCK : (size_t)size;
  PxwBlock *block = take_spare(pool, needed);
  if (block)
    return block;

  /* Sizes have changed, so what the last frame did not use is unlikely to be used again. */
  drop_spare(pool, 2);
  cl_int status = CL_SUCCESS;
  block = create_block(pool, add_headroom(pool, needed), &status);
  if (!block) {
    drop_spare(pool, 0);
    block = create_block(pool, needed, &status);
  }
  pxw_fault_check(fault, status, "clCreateBuffer");
  return block;
}

void pxw_pool_give(PxwPool *pool, PxwBlock *block)
{
  if (!block)
    return;
  block->last_used = pool->now;
  block->next = pool->spare;
  pool->spare = block;
}

void pxw_pool_tick(PxwPool *pool)
{
  pool->now++;
  drop_spare(pool, PXW_POOL_PATIENCE);
}

size_t pxw_pool_count_bytes(const PxwPool *pool)
{
  return pool->bytes;
}
