#include "engine/engine.h"

#include "engine/flight.h"
#include "engine/library.h"

struct PxwEngine {
  PxwDevice *device;
  PxwEngineMode mode;
  PxwBuilder *builder;
  cl_command_queue queue; /* for kernels */
  PxwBus *bus;
  PxwTiers *tiers;
  GPtrArray *uploaded; /* of PxwCargo: the last request's inputs */
  GQueue flights;      /* of PxwFlight, oldest first */
};

PxwEngine *pxw_engine_new(PxwDevice *device, PxwEngineMode mode, GError **error)
{
  g_autoptr(PxwEngine) engine = g_new0(PxwEngine, 1);
  engine->device = pxw_device_ref(device);
  engine->mode = mode;
  engine->builder = pxw_builder_new(device);
  engine->uploaded = g_ptr_array_new_with_free_func((GDestroyNotify)pxw_cargo_unref);

  engine->queue = pxw_device_create_queue(device, error);
  if (engine->queue)
    engine->bus = pxw_bus_new(device, engine->queue, error);
  if (engine->bus)
    engine->tiers = pxw_tiers_new(device, engine->queue, engine->builder, error);
  return engine->tiers ? g_steal_pointer(&engine) : NULL;
}

void pxw_engine_free(PxwEngine *engine)
{
  while (pxw_engine_count_in_flight(engine) > 0) {
    PxwResult *result = pxw_engine_collect(engine, NULL);
    g_clear_pointer(&result, pxw_result_free);
  }
  g_ptr_array_unref(engine->uploaded);
  g_clear_pointer(&engine->tiers, pxw_tiers_free);
  g_clear_pointer(&engine->bus, pxw_bus_unref);
  g_clear_pointer(&engine->queue, clReleaseCommandQueue);
  pxw_builder_free(engine->builder);
  pxw_device_unref(engine->device);
  g_free(engine);
}

PxwDevice *pxw_engine_get_device(const PxwEngine *engine)
{
  return engine->device;
}

void pxw_engine_set_mode(PxwEngine *engine, PxwEngineMode mode)
{
  engine->mode = mode;
}

gboolean pxw_engine_submit(PxwEngine *engine, const PxwRequest *request, GError **error)
{
  const PxwTier *tier = pxw_tiers_choose(engine->tiers, request, engine->mode, error);
  if (!tier)
    return FALSE;
  pxw_bus_tick(engine->bus);
  PxwFlight *flight =
      pxw_flight_start(request, tier, engine->bus, engine->queue, engine->uploaded, error);
  if (flight)
    g_queue_push_tail(&engine->flights, flight);
  return flight != NULL;
}

guint pxw_engine_count_in_flight(const PxwEngine *engine)
{
  return engine->flights.length;
}

PxwResult *pxw_engine_collect(PxwEngine *engine, GError **error)
{
  g_return_val_if_fail(pxw_engine_count_in_flight(engine) > 0, NULL);
  PxwResult *result = pxw_flight_finish(g_queue_pop_head(&engine->flights), error);
  /* What failed may have been an upload. */
  if (!result)
    g_ptr_array_set_size(engine->uploaded, 0);
  return result;
}

PxwResult *pxw_engine_render(PxwEngine *engine, const PxwRequest *request, GError **error)
{
  g_return_val_if_fail(pxw_engine_count_in_flight(engine) == 0, NULL);
  return pxw_engine_submit(engine, request, error) ? pxw_engine_collect(engine, error) : NULL;
}

void pxw_engine_set_ready_func(PxwEngine *engine, PxwEngineReadyFunc func, gpointer data)
{
  pxw_builder_set_done_func(engine->builder, func, data);
}

PxwCompiled *pxw_engine_get_compiled(const PxwEngine *engine)
{
  return pxw_tiers_get_compiled(engine->tiers, engine->mode != PXW_ENGINE_UNFUSED);
}

void pxw_engine_prebuild_library(PxwEngine *engine)
{
  pxw_builder_request_list(engine->builder, pxw_library_list_recipes);
}
