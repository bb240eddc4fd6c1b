/* Copies of unsaved graphs in the state folder.
 *
 * An editor holds a lock on its draft. A draft that nobody holds was left by one that died. */
#pragma once

#include "model/lock.h"

typedef struct {
  char *id;
  char *path; /* of the graph; NULL if it was never saved */
  char *title, *text;
  GStrv permits;
  gint64 time; /* as g_get_real_time() */
} PxwDraft;

void pxw_draft_free(PxwDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwDraft, pxw_draft_free)

/* Takes the lock as well, if `*lock` is NULL. */
gboolean pxw_draft_write(const PxwDraft *draft, PxwLock **lock, GError **error);
/* NULL if it is missing or damaged. */
PxwDraft *pxw_draft_read(const char *id);
/* The lock of an abandoned draft; NULL if it is gone or another editor has it. */
PxwLock *pxw_draft_claim(const char *id);
/* For the holder of its lock. */
void pxw_draft_remove(const char *id);

/* Of PxwDraft, the newest first. Writes nothing. */
GPtrArray *pxw_draft_list_abandoned(void);
/* Removes a draft, unless an editor has it. */
void pxw_draft_discard(const char *id);
/* When it was written, in the user's format. */
char *pxw_draft_describe_time(const PxwDraft *draft);
