#include "executor/past.h"

#include <stdlib.h>
#include <string.h>

/* A live picture drops a few frames without forgetting; more than this is a seek. */
#define MAX_GAP 30

typedef struct {
  char *name;
  PxwBlock *block;
  double length, width; /* an open plan's follow the frame size */
} Entry;

struct PxwPast {
  PxwPool *pool;
  Entry *entries; /* sorted by name */
  size_t n_entries;
  double frame, age;
};

PxwPast *pxw_past_new(PxwPool *pool)
{
  PxwPast *past = calloc(1, sizeof *past);
  if (past)
    past->pool = pool;
  return past;
}

void pxw_past_forget(PxwPast *past)
{
  for (size_t i = 0; i < past->n_entries; i++) {
    pxw_pool_give(past->pool, past->entries[i].block);
    free(past->entries[i].name);
  }
  free(past->entries);
  past->entries = NULL;
  past->n_entries = 0;
}

void pxw_past_free(PxwPast *past)
{
  if (past)
    pxw_past_forget(past);
  free(past);
}

static int compare_name(const void *name, const void *entry)
{
  return strcmp(name, ((const Entry *)entry)->name);
}

static int compare_entries(const void *a, const void *b)
{
  return compare_name(((const Entry *)a)->name, b);
}

static const Entry *find_entry(const PxwPast *past, const char *name)
{
  return past->entries ? bsearch(name, past->entries, past->n_entries, sizeof(Entry), compare_name)
                       : NULL;
}

cl_mem pxw_past_get_mem(const PxwPast *past, const char *name)
{
  const Entry *entry = find_entry(past, name);
  return entry ? entry->block->mem : NULL;
}

static size_t count_histories(const PxwPlan *plan)
{
  size_t count = 0;
  for (int i = 0; i < plan->n_buffers; i++)
    count += plan->buffers[i].history != NULL;
  return count;
}

static bool serves(const PxwPast *past, const PxwPlan *plan, const double *results)
{
  for (int i = 0; i < plan->n_buffers; i++) {
    const char *name = plan->buffers[i].history;
    const Entry *entry = name ? find_entry(past, name) : NULL;
    if (name && (!entry || entry->length != results[plan->buffers[i].length] ||
                 entry->width != results[plan->buffers[i].history_width]))
      return false;
  }
  return past->n_entries == count_histories(plan);
}

static bool add_entry(PxwPast *past, const PxwPlanBuffer *buffer, const double *results,
                      PxwFault *fault)
{
  size_t size = strlen(buffer->history) + 1;
  Entry *entry = &past->entries[past->n_entries++];
  *entry = (Entry){malloc(size), NULL, results[buffer->length], results[buffer->history_width]};
  if (!entry->name)
    return pxw_fault_check(fault, CL_OUT_OF_HOST_MEMORY, "malloc");
  memcpy(entry->name, buffer->history, size);
  entry->block =
      pxw_pool_take(past->pool, (unsigned long long)entry->length * sizeof(float), fault);
  return entry->block != NULL;
}

static bool add_entries(PxwPast *past, const PxwPlan *plan, const double *results, PxwFault *fault)
{
  size_t count = count_histories(plan);
  if (count == 0)
    return true;
  past->entries = malloc(count * sizeof(Entry));
  if (!past->entries)
    return pxw_fault_check(fault, CL_OUT_OF_HOST_MEMORY, "malloc");
  for (int i = 0; i < plan->n_buffers; i++)
    if (plan->buffers[i].history && !add_entry(past, &plan->buffers[i], results, fault))
      return false;
  qsort(past->entries, count, sizeof(Entry), compare_entries);
  return true;
}

bool pxw_past_advance(PxwPast *past, const PxwPlan *plan, const double *results, double frame,
                      PxwFault *fault)
{
  double gap = frame - past->frame;
  past->frame = frame;
  if (serves(past, plan, results)) {
    past->age = gap < 0 || gap > MAX_GAP ? 0 : past->age + (gap > 0);
    return true;
  }

  pxw_past_forget(past);
  past->age = 0;
  if (add_entries(past, plan, results, fault))
    return true;
  pxw_past_forget(past);
  return false;
}

double pxw_past_get_age(const PxwPast *past)
{
  return past->age;
}
