#include "runtime/parallel.h"

/* A smaller part is copied sooner than a thread wakes, and more parts only queue for the memory. */
#define LEAST_COPY_BYTES ((gsize)384 << 10)
#define MOST_COPY_PARTS 8

/* Counted, as a thread may wake after the caller has done all the parts and left. */
typedef struct {
  PxwPartFunc func;
  gpointer data;
  guint n_parts;
  int next; /* atomic */
  GMutex lock;
  GCond finished;
  guint n_done;
} Task;

static void clear_task(gpointer data)
{
  Task *task = data;
  g_cond_clear(&task->finished);
  g_mutex_clear(&task->lock);
}

static void do_parts(Task *task)
{
  for (;;) {
    guint part = (guint)g_atomic_int_add(&task->next, 1);
    if (part >= task->n_parts)
      return;
    task->func(part, task->data);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->lock);
    if (++task->n_done == task->n_parts)
      g_cond_signal(&task->finished);
  }
}

static void help(gpointer task, gpointer unused)
{
  do_parts(task);
  g_atomic_rc_box_release_full(task, clear_task);
}

/* Asking the system takes longer than some of the tasks. */
static guint count_cores(void)
{
  static gsize count;
  if (g_once_init_enter(&count))
    g_once_init_leave(&count, g_get_num_processors());
  return (guint)count;
}

/* It has no bound, so that a short task never waits behind a long one. */
static gpointer create_pool(gpointer unused)
{
  return g_thread_pool_new(help, NULL, -1, FALSE, NULL);
}

void pxw_parallel_for(guint n_parts, PxwPartFunc func, gpointer data)
{
  static GOnce pool = G_ONCE_INIT;
  Task *task = g_atomic_rc_box_new(Task);
  *task = (Task){.func = func, .data = data, .n_parts = n_parts};
  g_mutex_init(&task->lock);
  g_cond_init(&task->finished);

  for (guint i = 1; i < MIN(n_parts, count_cores()); i++)
    g_thread_pool_push(g_once(&pool, create_pool, NULL), g_atomic_rc_box_acquire(task), NULL);
  do_parts(task);

  g_mutex_lock(&task->lock);
  while (task->n_done < n_parts)
    g_cond_wait(&task->finished, &task->lock);
  g_mutex_unlock(&task->lock);
  g_atomic_rc_box_release_full(task, clear_task);
}

guint pxw_parallel_count_copy_parts(gsize bytes)
{
  /* Half of the cores are left to the other stages. */
  gsize most = CLAMP(count_cores() / 2, 1, MOST_COPY_PARTS);
  return (guint)CLAMP(bytes / LEAST_COPY_BYTES, 1, most);
}
