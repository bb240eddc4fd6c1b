#include "player/preview-pace.h"

#define MAX_HALVINGS 3
/* Of the longer side. Less would show little and save less. */
#define MIN_SIDE 240
/* One slow picture may only have waited for a kernel or for another program. */
#define SLOW_RUN 2
/* A finer size may well prove too slow again, so it is tried seldom. */
#define FAST_RUN 60
#define FAST_LOAD 0.4
/* Roughly how many times longer one-node kernels take than fused ones. */
#define UNFUSED_COST 6
/* The load that a reduced picture of one-node kernels may have. They are a stopgap, and a smaller
 * size would only wait for its own fused ones. */
#define STOPGAP_LOAD 3
/* During a drag the window takes its share of the cores. */
#define DRAG_COST 2

/* For a picture that takes `cost` times as long as the last fused one. */
static int find_reduction(const PxwPace *pace, int width, int height, double cost)
{
  int reduction = 1 << pace->halvings;
  while (reduction < 1 << MAX_HALVINGS && pace->full_load * cost > reduction * reduction)
    reduction *= 2;
  while (reduction > 1 && MAX(width, height) / reduction < MIN_SIDE)
    reduction /= 2;
  return reduction;
}

int pxw_pace_get_reduction(const PxwPace *pace, int width, int height, gboolean fused)
{
  return find_reduction(pace, width, height, fused ? 0 : UNFUSED_COST);
}

int pxw_pace_foresee_reduction(const PxwPace *pace, int width, int height)
{
  return find_reduction(pace, width, height, DRAG_COST);
}

static void set_halvings(PxwPace *pace, guint halvings)
{
  *pace = (PxwPace){.halvings = halvings, .full_load = pace->full_load};
}

void pxw_pace_note(PxwPace *pace, int reduction, double load, gboolean fused)
{
  guint halvings = g_bit_storage(reduction) - 1;
  if (fused && reduction == 1)
    pace->full_load = load;
  if (halvings < pace->halvings) {
    if (load <= 1)
      set_halvings(pace, halvings);
    return;
  }
  double bearable = fused || reduction == 1 ? 1 : STOPGAP_LOAD;
  pace->n_slow = load > bearable ? pace->n_slow + 1 : 0;
  pace->n_fast = load < FAST_LOAD ? pace->n_fast + 1 : 0;
  if (pace->n_slow == SLOW_RUN)
    set_halvings(pace, MIN(halvings + 1, MAX_HALVINGS));
  else if (pace->n_fast == FAST_RUN)
    set_halvings(pace, MAX(pace->halvings, 1) - 1);
}
