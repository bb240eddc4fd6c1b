/* A program's source with the ways it will be launched: all it takes to make it ready to run.
 *
 * Some drivers, PoCL among them, do most of their compiling at a kernel's first launch, once for
 * each work-group size. So building a recipe also launches its kernels, with nothing to do. */
#pragma once

#include "runtime/device.h"

/* The source, then for each launch its entry, its group size and a letter for each argument: `p`
 * for a pointer and `i` for an int. Being a GVariant, it can go to another thread or process. */
typedef GVariant PxwRecipe;
#define PXW_RECIPE_TYPE G_VARIANT_TYPE("(aya(siis))")
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwRecipe, g_variant_unref)

/* The kernels must do nothing when their int arguments are 0. */
PxwRecipe *pxw_recipe_new(const char *source, const PxwPlanLaunch *const *launches,
                          guint n_launches);
/* Of PxwRecipe, one for each of the plan's programs. */
GPtrArray *pxw_recipes_from_plan(const PxwPlan *plan);
const char *pxw_recipe_get_source(PxwRecipe *recipe);

/* Compiles the source. A failure's message holds the compiler's log. */
cl_program pxw_recipe_build(PxwRecipe *recipe, PxwDevice *device, GError **error);
