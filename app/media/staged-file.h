/* A target that is written out of sight, and replaces the real one only when whole.
 *
 * Where the system allows, it has no name until then, so even a killed process leaves nothing. */
#pragma once

#include <gio/gio.h>

typedef struct PxwStagedFile PxwStagedFile;

/* Makes an empty file on the target's disk, following links. A target that is no regular file is
 * written in place; for a named pipe, this waits for a reader. `inputs`, which may be NULL, is a
 * set made with pxw_path_add_identity(): to replace one of those files is refused. */
PxwStagedFile *pxw_staged_file_new(const char *target, GHashTable *inputs,
                                   GCancellable *cancellable, GError **error);
/* Discards the file, unless it was committed. */
void pxw_staged_file_free(PxwStagedFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwStagedFile, pxw_staged_file_free)

/* Where to write. It holds in this process until the commit, and says nothing of the folder. */
const char *pxw_staged_file_get_path(const PxwStagedFile *file);
/* Lets others read along: if there is no old target, the file shows under that name from now on.
 * It is still discarded unless it is committed, except by a process that is killed. */
void pxw_staged_file_expose(PxwStagedFile *file);
/* Puts all `files` in place, the first one last; or, if one fails, none. The error names it. Those
 * that are in place already are passed over, and a stream that is open on one stays valid. */
gboolean pxw_staged_files_commit(const GPtrArray *files, GError **error);

/* Lets a commit end and discards all other files, for an exit that must follow at once and skips
 * the usual clean-up. Safe on any thread. */
void pxw_staged_file_abandon_all(void);
