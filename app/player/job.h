/* Runs a graph from its sources to its targets, with no display.
 *
 * Reading, the engine and each target's encoder work at once, joined by short queues. Targets
 * appear only if the whole job succeeds; a recording of a live source is kept however it ends. */
#pragma once

#include "engine/engine.h"
#include "media/sink.h"

#define PXW_JOB_NO_END (-1)

typedef struct PxwJobSeat PxwJobSeat;

typedef struct {
  gint64 frames; /* handed to the targets so far */
  gint64 total;  /* an estimate; 0 if unknown */
} PxwJobProgress;

typedef struct {
  PxwGraph *graph; /* checked, and trusted as far as it needs to be */
  /* Node name to the source or target that replaces its own; either may be NULL. These paths start
   * from the current folder, and those in the graph from the graph's. */
  GHashTable *sources, *targets;
  const char *table;  /* a CSV file for the `measure` nodes, or "-"; NULL skips them */
  gint64 first, end;  /* frames; `end` is left out, and may be PXW_JOB_NO_END */
  int width, height;  /* of generators, test patterns and cameras; 0 for the default */
  PxwRatio rate;      /* of these and of sequences; zeros for the default */
  int quality;        /* 0 to 100, or PXW_DEFAULT_QUALITY */
  const char *codec;  /* of video files; NULL picks it by the extension */
  const char *device; /* as for pxw_device_open_choice() */
  PxwEngineMode mode;
  gboolean strip;        /* leave out the main input's EXIF, XMP and IPTC */
  gboolean stdout_taken; /* the caller prints there, so no target may */
  PxwNotifier notifier;
  /* Called on the job's own thread after each frame; may be NULL. */
  void (*progress)(const PxwJobProgress *progress, gpointer data);
  gpointer progress_data;
  const PxwJobSeat *seat; /* in a batch, which then gives the engine; else NULL */
} PxwJobOptions;

typedef enum {
  PXW_STAGE_DECODE,
  PXW_STAGE_UPLOAD,
  PXW_STAGE_KERNELS,
  PXW_STAGE_DOWNLOAD,
  PXW_STAGE_ENCODE,
} PxwStage;

#define PXW_N_STAGES (PXW_STAGE_ENCODE + 1)

/* Its texts live as long as the process. */
typedef struct {
  gint64 frames;
  double seconds;
  /* How long each stage was busy. They overlap, so the slowest sets the pace. */
  double stage_seconds[PXW_N_STAGES];
  PxwStage slowest;
  const char *device;
  const char *decoder, *encoder; /* of the first source and target that have one, or NULL */
  guint programs_built;
  guint bands; /* the most that a frame was cut into */
} PxwJobReport;

/* Adds the frames, times and codecs of `part`. */
void pxw_job_report_add(PxwJobReport *sum, const PxwJobReport *part);

/* Blocks until the job has ended. Canceling ends a live recording, which is a success, and fails
 * any other job with PXW_ERROR_CANCELED. */
gboolean pxw_job_run(const PxwJobOptions *options, GCancellable *cancellable, PxwJobReport *report,
                     GError **error);
