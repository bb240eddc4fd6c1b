#include "player/preview-pace.h"

#define MAX_HALVINGS 3
/* Of the longer side. Less would show little and save less. */
#define MIN_SIDE 240
/* One slow picture may only have waited for a kernel or for another program. */
#define SLOW_RUN 2
/* A finer size may well prove too slow again, so it is tried seldom. */
#define FAST_RUN 60
#define FAST_LOAD 0.4

int pxw_pace_get_reduction(const PxwPace *pace, int width, int height)
{
  int reduction = 1 << pace->halvings;
  while (reduction > 1 && MAX(width, height) / reduction < MIN_SIDE)
    reduction /= 2;
  return reduction;
}

void pxw_pace_note(PxwPace *pace, int reduction, double load)
{
  guint halvings = g_bit_storage(reduction) - 1;
  if (halvings < pace->halvings) {
    if (load <= 1)
      *pace = (PxwPace){.halvings = halvings};
    return;
  }
  pace->n_slow = load > 1 ? pace->n_slow + 1 : 0;
  pace->n_fast = load < FAST_LOAD ? pace->n_fast + 1 : 0;
  if (pace->n_slow == SLOW_RUN)
    *pace = (PxwPace){.halvings = MIN(halvings + 1, MAX_HALVINGS)};
  else if (pace->n_fast == FAST_RUN)
    *pace = (PxwPace){.halvings = MAX(halvings, 1) - 1};
}
