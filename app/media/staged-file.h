/* A target that is written under a temporary name, and replaces the real one only when whole. */
#pragma once

#include <glib.h>

typedef struct PxwStagedFile PxwStagedFile;

/* Makes an empty temporary file beside the target, following links. A target that is no regular
 * file (a pipe, a device) is written in place. `inputs`, which may be NULL, is a set of
 * pxw_path_identify() texts: to replace one of those files is refused. */
PxwStagedFile *pxw_staged_file_new(const char *target, GHashTable *inputs, GError **error);
/* Removes the temporary file, unless it was committed. */
void pxw_staged_file_free(PxwStagedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwStagedFile, pxw_staged_file_free)

/* Where to write. */
const char *pxw_staged_file_get_path(const PxwStagedFile *file);
gboolean pxw_staged_file_commit(PxwStagedFile *file, GError **error);

/* Removes every temporary file of the process, for an exit that skips the usual clean-up. Safe on
 * any thread. */
void pxw_staged_file_abandon_all(void);
