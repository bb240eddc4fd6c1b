/* Compiles in child processes: everything for a CPU device, and what is built ahead for a GPU.
 *
 * PoCL holds one lock for all launches while it compiles, so a build on another thread would still
 * freeze the picture. A child also keeps the compiler's chatter, memory and crashes to itself. The
 * child is the program itself, started again, or the one that PIXWELD_COMPILER names; in a program
 * that does not call pxw_workshop_enter(), builds happen in its own process. */
#pragma once

#include "runtime/recipe.h"

#include <gio/gio.h>

/* Call early in main(), before reading the options. Returns at once, except in a child, which
 * serves and then exits. */
void pxw_workshop_enter(int argc, char **argv);

/* Safe on any thread; builds at the same time get a child each. */
typedef struct PxwWorkshop PxwWorkshop;

/* The children of a `yielding` workshop get only the processor time that others leave. */
PxwWorkshop *pxw_workshop_new(const PxwDeviceInfo *info, gboolean yielding);
void pxw_workshop_free(PxwWorkshop *workshop);
/* Ends the children that wait for work, each of which holds a compiler's worth of memory. */
void pxw_workshop_dismiss_idle(PxwWorkshop *workshop);

/* The binary of pxw_recipe_build()'s program. NULL without an error if no child can be had. */
GBytes *pxw_workshop_build(PxwWorkshop *workshop, PxwRecipe *recipe, GCancellable *cancellable,
                           GError **error);
