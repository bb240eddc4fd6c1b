#include "engine/tiers.h"

#include "compiler/blame.h"
#include "engine/fft.h"
#include "graph/error.h"
#include "runtime/programs.h"

struct PxwTiers {
  PxwDevice *device;
  cl_command_queue queue;
  PxwBuilder *builder;
  PxwPool *pool;
  PxwPast *past;
  PxwFft *fft;
  PxwSetup *setup;
  PxwTier fused, unfused;
  guint backed_programs; /* hash of the fused programs whose unfused kin were last requested */
  guint n_waits;
};

PxwTiers *pxw_tiers_new(PxwDevice *device, cl_command_queue queue, PxwBuilder *builder,
                        GError **error)
{
  PxwFault fault;
  PxwPool *pool = pxw_pool_new(queue, PXW_MEMORY_DEVICE, &fault);
  if (!pool) {
    pxw_propagate_fault(&fault, error);
    return NULL;
  }
  PxwTiers *tiers = g_new(PxwTiers, 1);
  *tiers = (PxwTiers){
      .device = device, .queue = queue, .builder = builder, .pool = pool, .fused.fused = TRUE};
  tiers->past = pxw_past_new(pool);
  if (!tiers->past)
    g_error("Out of memory"); /* as g_new() above would */
  tiers->fft = pxw_fft_new(device, queue, pool);
  return tiers;
}

void pxw_tier_clear(PxwTier *tier)
{
  g_clear_pointer(&tier->executor, pxw_executor_free);
  g_clear_pointer(&tier->recipes, g_ptr_array_unref);
  g_clear_pointer(&tier->compiled, pxw_compiled_unref);
  g_clear_pointer(&tier->graph, pxw_graph_unref);
}

static void forget_request(PxwTiers *tiers)
{
  pxw_tier_clear(&tiers->fused);
  pxw_tier_clear(&tiers->unfused);
  g_clear_pointer(&tiers->setup, pxw_setup_free);
  pxw_builder_request(tiers->builder, PXW_BUILD_AWAITED, NULL);
}

void pxw_tiers_free(PxwTiers *tiers)
{
  forget_request(tiers);
  pxw_fft_free(tiers->fft);
  pxw_past_free(tiers->past);
  pxw_pool_free(tiers->pool);
  g_free(tiers);
}

void pxw_tiers_forget_past(PxwTiers *tiers)
{
  pxw_past_forget(tiers->past);
}

void pxw_tiers_start_afresh(PxwTiers *tiers)
{
  pxw_tiers_forget_past(tiers);
  if (tiers->fused.executor)
    pxw_executor_start_afresh(tiers->fused.executor);
  if (tiers->unfused.executor)
    pxw_executor_start_afresh(tiers->unfused.executor);
}

gboolean pxw_tiers_compile(const PxwTiers *tiers, PxwTier *tier, const PxwSetup *setup,
                           GError **error)
{
  tier->compiled =
      pxw_setup_compile(setup, pxw_device_get_target(tiers->device), tier->fused, error);
  if (!tier->compiled)
    return FALSE;
  tier->graph = pxw_graph_ref(pxw_setup_get_graph(setup));
  tier->recipes = pxw_recipes_from_plan(pxw_compiled_get_plan(tier->compiled));
  return TRUE;
}

static gboolean compile(PxwTiers *tiers, PxwTier *tier, GError **error)
{
  return tier->compiled || pxw_tiers_compile(tiers, tier, tiers->setup, error);
}

static guint count_unbuilt(const PxwTiers *tiers, const PxwTier *tier)
{
  PxwPrograms *store = pxw_device_get_programs(tiers->device);
  guint count = 0;
  for (guint i = 0; i < tier->recipes->len; i++)
    count += !pxw_programs_is_ready(store, pxw_recipe_get_source(tier->recipes->pdata[i]));
  return count;
}

/* The source of the first program that failed to build; the store remembers. */
static const char *find_refused(PxwPrograms *store, const GPtrArray *recipes)
{
  for (guint i = 0; i < recipes->len; i++) {
    cl_program program = pxw_programs_get(store, recipes->pdata[i], NULL, NULL);
    if (!program)
      return pxw_recipe_get_source(recipes->pdata[i]);
    clReleaseProgram(program);
  }
  return "";
}

/* A failure that the user's own code causes is a fault of the graph, and not of the device. */
static GPtrArray *build(const PxwTiers *tiers, const PxwTier *tier, GError **error)
{
  PxwPrograms *store = pxw_device_get_programs(tiers->device);
  g_autoptr(GError) failure = NULL;
  GPtrArray *programs = pxw_programs_get_all(store, tier->recipes, &failure);
  if (programs)
    return programs;

  const char *log = strchr(failure->message, '\n');
  g_autofree char *fault =
      log ? pxw_blame(tier->graph, find_refused(store, tier->recipes), log) : NULL;
  if (fault)
    g_set_error_literal(error, PXW_ERROR, PXW_ERROR_GRAPH, fault);
  else
    g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

/* Only a built kernel shows how large its work-groups may be, so the plan may be replaced. */
static GPtrArray *build_to_fit(PxwTiers *tiers, PxwTier *tier, const PxwSetup *setup,
                               GError **error)
{
  do {
    tiers->n_waits += count_unbuilt(tiers, tier) > 0;
    g_autoptr(GPtrArray) programs = build(tiers, tier, error);
    if (!programs || pxw_device_admit_plan(tiers->device, pxw_compiled_get_plan(tier->compiled),
                                           (cl_program *)programs->pdata))
      return g_steal_pointer(&programs);
    pxw_tier_clear(tier);
  } while (pxw_tiers_compile(tiers, tier, setup, error));
  return NULL;
}

gboolean pxw_tiers_start(PxwTiers *tiers, PxwTier *tier, const PxwSetup *setup, GError **error)
{
  g_autoptr(GPtrArray) programs = build_to_fit(tiers, tier, setup, error);
  if (!programs)
    return FALSE;

  PxwFault fault;
  tier->executor =
      pxw_executor_new(pxw_compiled_get_plan(tier->compiled), (cl_program *)programs->pdata,
                       tiers->queue, tiers->pool, &fault);
  if (!tier->executor)
    return pxw_propagate_fault(&fault, error);
  pxw_executor_share_past(tier->executor, tiers->past);
  pxw_executor_set_host(tier->executor, pxw_fft_run, tiers->fft);
  return TRUE;
}

/* Waits for the tier's programs. */
static const PxwTier *start(PxwTiers *tiers, PxwTier *tier, GError **error)
{
  if (tier->executor ||
      (compile(tiers, tier, error) && pxw_tiers_start(tiers, tier, tiers->setup, error)))
    return tier;
  return NULL;
}

/* Has the unfused kernels built too, so that the next edit finds them. An edit that only changed
 * a number leaves the programs as they were, and is spared the second compilation. */
static void prepare_for_edits(PxwTiers *tiers)
{
  const PxwPlan *plan = pxw_compiled_get_plan(tiers->fused.compiled);
  guint hash = 0;
  for (int i = 0; i < plan->n_programs; i++)
    hash += g_str_hash(plan->programs[i]);
  if (hash != tiers->backed_programs && compile(tiers, &tiers->unfused, NULL))
    pxw_builder_request(tiers->builder, PXW_BUILD_LIKELY, tiers->unfused.recipes);
  tiers->backed_programs = hash;
}

static const PxwTier *choose_soonest(PxwTiers *tiers, GError **error)
{
  if (tiers->fused.executor)
    return &tiers->fused;
  if (!compile(tiers, &tiers->fused, error))
    return NULL;
  guint unbuilt = count_unbuilt(tiers, &tiers->fused);
  if (unbuilt > 0 && !compile(tiers, &tiers->unfused, error))
    return NULL;

  /* With a cold cache, the fused kernels may be the shorter wait. */
  if (unbuilt > 0 &&
      (tiers->unfused.executor || count_unbuilt(tiers, &tiers->unfused) <= unbuilt)) {
    const PxwTier *tier = start(tiers, &tiers->unfused, error);
    if (tier)
      pxw_builder_request(tiers->builder, PXW_BUILD_AWAITED, tiers->fused.recipes);
    return tier;
  }

  const PxwTier *tier = start(tiers, &tiers->fused, error);
  if (tier) {
    prepare_for_edits(tiers);
    pxw_tier_clear(&tiers->unfused);
  }
  return tier;
}

static void adopt_request(PxwTiers *tiers, const PxwRequest *request)
{
  if (tiers->setup && pxw_setup_matches(tiers->setup, request))
    return;
  forget_request(tiers);
  tiers->setup = pxw_setup_new(request);
}

static gboolean is_built(PxwTiers *tiers, PxwTier *tier)
{
  return tier->executor || (compile(tiers, tier, NULL) && count_unbuilt(tiers, tier) == 0);
}

gboolean pxw_tiers_prepare(PxwTiers *tiers, const PxwRequest *request)
{
  adopt_request(tiers, request);
  if (is_built(tiers, &tiers->fused))
    return TRUE;
  gboolean ready = is_built(tiers, &tiers->unfused);
  g_autoptr(GPtrArray) recipes = g_ptr_array_new();
  if (tiers->unfused.recipes && tiers->fused.recipes) {
    g_ptr_array_extend(recipes, tiers->unfused.recipes, NULL, NULL);
    g_ptr_array_extend(recipes, tiers->fused.recipes, NULL, NULL);
  }
  pxw_builder_request(tiers->builder, PXW_BUILD_LIKELY, recipes);
  return ready;
}

const PxwTier *pxw_tiers_choose(PxwTiers *tiers, const PxwRequest *request, PxwEngineMode mode,
                                GError **error)
{
  adopt_request(tiers, request);
  if (mode == PXW_ENGINE_TWO_TIERS)
    return choose_soonest(tiers, error);
  return start(tiers, mode == PXW_ENGINE_FUSED ? &tiers->fused : &tiers->unfused, error);
}

PxwCompiled *pxw_tiers_compile_fused(PxwTiers *tiers, const PxwRequest *request, GError **error)
{
  adopt_request(tiers, request);
  return compile(tiers, &tiers->fused, error) ? tiers->fused.compiled : NULL;
}

PxwCompiled *pxw_tiers_get_compiled(const PxwTiers *tiers, gboolean fused)
{
  return fused ? tiers->fused.compiled : tiers->unfused.compiled;
}

guint pxw_tiers_count_waits(const PxwTiers *tiers)
{
  return tiers->n_waits;
}
