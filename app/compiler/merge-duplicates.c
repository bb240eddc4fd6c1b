#include "compiler/passes.h"

static guint hash_step(gconstpointer data)
{
  const PxwStep *step = data;
  guint hash = g_direct_hash(step->type);
  for (guint i = 0; i < step->n_inputs; i++)
    hash = hash * 31 + g_direct_hash(step->inputs[i]);
  for (guint i = 0; i < step->n_settings; i++)
    for (guint k = 0; k < step->settings[i].n_terms; k++)
      hash = hash * 31 + step->settings[i].terms[k];
  return hash;
}

static gboolean equal_settings(const PxwSetting *a, const PxwSetting *b)
{
  if (a->n_terms != b->n_terms || g_strcmp0(a->text, b->text) != 0)
    return FALSE;
  return a->n_terms == 0 || memcmp(a->terms, b->terms, a->n_terms * sizeof(PxwTerm)) == 0;
}

static gboolean equal_steps(gconstpointer first, gconstpointer second)
{
  const PxwStep *a = first, *b = second;
  if (a->type != b->type || a->enclosed != b->enclosed)
    return FALSE;
  for (guint i = 0; i < a->n_inputs; i++)
    if (a->inputs[i] != b->inputs[i])
      return FALSE;
  for (guint i = 0; i < a->n_settings; i++)
    if (!equal_settings(&a->settings[i], &b->settings[i]))
      return FALSE;
  /* One path, written in two folders, names two files. */
  for (guint i = 0; i < a->n_tables; i++)
    if (a->tables[i].file && b->tables[i].file &&
        !g_bytes_equal(a->tables[i].file, b->tables[i].file))
      return FALSE;
  return TRUE;
}

void pxw_merge_duplicates(PxwFlow *flow)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(hash_step, equal_steps);
  for (guint i = 0; i < flow->steps->len; i++) {
    PxwStep *step = flow->steps->pdata[i];
    pxw_step_follow_replacements(step);
    if (!step->type && step->kind != PXW_STEP_REDUCTION)
      continue;
    step->replacement = g_hash_table_lookup(seen, step);
    if (step->replacement)
      pxw_step_adopt_nodes(step->replacement, step);
    else
      g_hash_table_add(seen, step);
  }
  pxw_flow_sweep(flow);
}
