/* What a run shows on standard error while it works: notices, and on a terminal a progress bar. */
#pragma once

#include "player/batch.h"

typedef struct {
  gboolean interactive; /* standard error is a terminal */
  gint64 start, last_shown;
  /* The first report, from which the rate counts, since starting up says nothing of the rest. */
  gint64 first_time;
  double first_done;
} PxwConsole;

void pxw_console_init(PxwConsole *console);
/* Takes the bar away. */
void pxw_console_clear(PxwConsole *console);

/* Callbacks, whose `data` is the console. */
void pxw_console_show_notice(const char *message, gpointer data);
void pxw_console_show_frames(const PxwJobProgress *progress, gpointer data);
void pxw_console_show_files(const PxwBatchProgress *progress, gpointer data);
