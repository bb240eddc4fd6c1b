#include "graph/history.h"

/* Steps are kept as text, which takes a fraction of the memory of a parsed document. */
struct PxwHistory {
  PxwDocument *current;
  GPtrArray *undo; /* of texts, the nearest last */
  GPtrArray *redo;
  char *merge_key;
  char *saved_text;
};

PxwHistory *pxw_history_new(PxwDocument *document)
{
  PxwHistory *history = g_new0(PxwHistory, 1);

  history->current = pxw_document_ref(document);
  history->undo = g_ptr_array_new_with_free_func(g_free);
  history->redo = g_ptr_array_new_with_free_func(g_free);
  history->saved_text = g_strdup(pxw_document_get_text(document));
  return history;
}

void pxw_history_free(PxwHistory *history)
{
  if (!history)
    return;
  pxw_document_unref(history->current);
  g_ptr_array_unref(history->undo);
  g_ptr_array_unref(history->redo);
  g_free(history->merge_key);
  g_free(history->saved_text);
  g_free(history);
}

PxwDocument *pxw_history_get_document(const PxwHistory *history)
{
  return history->current;
}

static const char *current_text(const PxwHistory *history)
{
  return pxw_document_get_text(history->current);
}

static void take_current(PxwHistory *history, PxwDocument *document)
{
  pxw_document_unref(history->current);
  history->current = document;
}

gboolean pxw_history_push(PxwHistory *history, PxwDocument *document, const char *merge_key)
{
  const char *text = pxw_document_get_text(document);
  GPtrArray *undo = history->undo;

  if (g_str_equal(text, current_text(history)))
    return FALSE;

  if (!merge_key || g_strcmp0(merge_key, history->merge_key) != 0) {
    g_ptr_array_add(undo, g_strdup(current_text(history)));
    g_free(history->merge_key);
    history->merge_key = g_strdup(merge_key);
  } else if (g_str_equal(text, undo->pdata[undo->len - 1])) {
    /* A drag that is back where it began leaves no step. */
    g_ptr_array_remove_index(undo, undo->len - 1);
    pxw_history_end_merge(history);
  }
  g_ptr_array_set_size(history->redo, 0);
  take_current(history, pxw_document_ref(document));
  return TRUE;
}

void pxw_history_end_merge(PxwHistory *history)
{
  g_clear_pointer(&history->merge_key, g_free);
}

gboolean pxw_history_can_undo(const PxwHistory *history)
{
  return history->undo->len > 0;
}

gboolean pxw_history_can_redo(const PxwHistory *history)
{
  return history->redo->len > 0;
}

static gboolean step(PxwHistory *history, GPtrArray *from, GPtrArray *to)
{
  if (from->len == 0)
    return FALSE;

  g_autofree char *text = g_ptr_array_steal_index(from, from->len - 1);
  g_ptr_array_add(to, g_strdup(current_text(history)));
  take_current(history, pxw_document_parse(text, pxw_document_get_path(history->current)));
  pxw_history_end_merge(history);
  return TRUE;
}

gboolean pxw_history_undo(PxwHistory *history)
{
  return step(history, history->undo, history->redo);
}

gboolean pxw_history_redo(PxwHistory *history)
{
  return step(history, history->redo, history->undo);
}

void pxw_history_mark_saved(PxwHistory *history, PxwDocument *saved)
{
  const char *path = pxw_document_get_path(saved);

  g_free(history->saved_text);
  history->saved_text = g_strdup(pxw_document_get_text(saved));
  if (g_strcmp0(path, pxw_document_get_path(history->current)) != 0)
    take_current(history, pxw_document_with_path(history->current, path));
  pxw_history_end_merge(history);
}

gboolean pxw_history_is_modified(const PxwHistory *history)
{
  return !g_str_equal(current_text(history), history->saved_text);
}
