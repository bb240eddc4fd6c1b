/* The two ends of a job: its open sources and sinks, bound to the graph's nodes. */
#pragma once

#include "player/feed.h"
#include "player/job-table.h"
#include "player/job.h"

typedef struct {
  GPtrArray *sources; /* of PxwSource, in the feed's order */
  GArray *inputs;     /* of PxwEngineInput, one for each source, with no picture */
  GPtrArray *sinks;   /* of PxwSink */
  GArray *outputs;    /* of PxwEngineOutput, one for each sink, then one for each measure */
  PxwJobTable *table; /* NULL if nothing is measured, or a batch has the table */
  PxwFeed *feed;
  gint64 end;   /* the options' own, unless that would never come */
  gint64 start; /* where drawing starts: before the first frame written, if delays need a lead-in */
  GHashTable *read_files; /* as PxwSinkOptions has them */
  gint64 opening_time;    /* microseconds for the sources, which decode their first frames then */
} PxwJobEnds;

/* Everything that is wrong with the request shows here, before any frame is drawn. */
PxwJobEnds *pxw_job_ends_open(const PxwJobOptions *options, GCancellable *cancellable,
                              GError **error);
void pxw_job_ends_free(PxwJobEnds *ends);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwJobEnds, pxw_job_ends_free)

/* Puts the files of all sinks and of the table in place, or none of them. */
gboolean pxw_job_ends_commit(PxwJobEnds *ends, GError **error);

/* The request for the tick's frame. It points into `ends`, and holds until the next call. */
PxwRequest pxw_job_ends_make_request(PxwJobEnds *ends, const PxwJobOptions *options,
                                     const PxwTick *tick);
