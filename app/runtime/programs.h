/* A device's built programs: kept in memory, else loaded from disk, else compiled. Safe on any
 * thread; two that want one program build it once. */
#pragma once

#include "runtime/recipe.h"

#include <gio/gio.h>

typedef struct PxwPrograms PxwPrograms;

/* For the device, which owns the result. */
PxwPrograms *pxw_programs_new(PxwDevice *device);
void pxw_programs_free(PxwPrograms *programs);
PxwPrograms *pxw_device_get_programs(const PxwDevice *device);

/* Whether pxw_programs_get() would answer without compiling, be it with an error. */
gboolean pxw_programs_is_ready(PxwPrograms *programs, const char *source);
/* Waits for the program. Release it with clReleaseProgram(). A failure is remembered for some
 * seconds, so that a faulty kernel is not compiled again for every frame. */
cl_program pxw_programs_get(PxwPrograms *programs, PxwRecipe *recipe, GCancellable *cancellable,
                            GError **error);
guint pxw_programs_count_builds(PxwPrograms *programs);
