/* What a run prints when it has ended: a summary on standard error, or JSON on standard output. */
#pragma once

#include "player/batch.h"

void pxw_run_print_report(const PxwJobReport *report, gboolean json);
/* The failures are listed on standard error in either case. */
void pxw_run_print_batch_report(const PxwBatchReport *report, gboolean json);
