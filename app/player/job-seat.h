/* A job's place in a batch: what it shares with the jobs that run beside it. */
#pragma once

#include "player/job-table.h"
#include "player/job-turns.h"
#include "player/job.h"

struct PxwJobSeat {
  PxwEngine *engine;
  PxwJobTable *table; /* for the rows of all files; NULL if each has its own, or none */
  PxwTurns *turns;    /* at these two */
  guint number;
  const char *label;      /* of the job's rows in `table` */
  GHashTable *read_files; /* of the whole batch, as PxwSinkOptions has them; not to be changed */
};
