#include "player/job-turns.h"

void pxw_turns_init(PxwTurns *turns)
{
  g_mutex_init(&turns->lock);
  g_cond_init(&turns->passed);
  turns->current = 0;
}

void pxw_turns_clear(PxwTurns *turns)
{
  g_cond_clear(&turns->passed);
  g_mutex_clear(&turns->lock);
}

void pxw_turns_wait(PxwTurns *turns, guint number)
{
  g_mutex_lock(&turns->lock);
  while (turns->current < number)
    g_cond_wait(&turns->passed, &turns->lock);
  g_mutex_unlock(&turns->lock);
}

void pxw_turns_pass(PxwTurns *turns, guint number)
{
  pxw_turns_wait(turns, number);
  g_mutex_lock(&turns->lock);
  turns->current = MAX(turns->current, number + 1);
  g_cond_broadcast(&turns->passed);
  g_mutex_unlock(&turns->lock);
}
