/* Keeps a draft of a workspace's graph for as long as that has unsaved changes. */
#pragma once

#include "model/workspace.h"

typedef struct PxwAutosave PxwAutosave;

PxwAutosave *pxw_autosave_new(PxwWorkspace *workspace);
/* Removes the draft: the user has saved the changes or let them go. */
void pxw_autosave_free(PxwAutosave *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwAutosave, pxw_autosave_free)

/* Replaces the workspace's graph with that of an abandoned draft: its file as it is now, and the
 * draft as one edit. FALSE if the draft is gone or another editor has it. */
gboolean pxw_autosave_recover(PxwAutosave *self, const char *id);
