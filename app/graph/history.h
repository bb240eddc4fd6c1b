/* Undo and redo over documents. For one thread. */
#pragma once

#include "graph/document.h"

typedef struct PxwHistory PxwHistory;

/* Starts at `document`, which counts as saved. */
PxwHistory *pxw_history_new(PxwDocument *document);
void pxw_history_free(PxwHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwHistory, pxw_history_free)

/* The current document; borrowed until the history next changes. */
PxwDocument *pxw_history_get_document(const PxwHistory *history);

/* Makes `document` current (adding a reference) and drops what could be redone. Returns FALSE, and
 * does nothing, if its text is the current text. Pushes in a row with the same `merge_key` (such as
 * "blur.sigma" during a drag) are one step; NULL never merges. */
gboolean pxw_history_push(PxwHistory *history, PxwDocument *document, const char *merge_key);
/* Ends a drag: the next push is a new step, whatever its key. */
void pxw_history_end_merge(PxwHistory *history);

gboolean pxw_history_can_undo(const PxwHistory *history);
gboolean pxw_history_can_redo(const PxwHistory *history);
/* These return whether there was a step to take. */
gboolean pxw_history_undo(PxwHistory *history);
gboolean pxw_history_redo(PxwHistory *history);

/* Records that `saved` is what the file holds. Its path becomes that of every step. */
void pxw_history_mark_saved(PxwHistory *history, PxwDocument *saved);
/* Whether the current text differs from the saved one. */
gboolean pxw_history_is_modified(const PxwHistory *history);
