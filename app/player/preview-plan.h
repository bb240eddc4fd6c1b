/* What a preview needs to know of a plan to spare itself work. */
#pragma once

#include <glib.h>

#include "executor/plan.h"

/* Whether the picture can change with the time or the frame number alone. */
gboolean pxw_plan_reads_clock(const PxwPlan *plan);
/* Whether one needs no build once the other has been built. */
gboolean pxw_plan_same_programs(const PxwPlan *a, const PxwPlan *b);
