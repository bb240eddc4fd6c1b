/* A hidden folder beside some targets, for staged files that need a name. Safe on any thread.
 *
 * Its process holds a lock on it, which tells the folders that a killed process has left. */
#pragma once

#include <glib.h>

typedef struct PxwStagedFolder PxwStagedFolder;

/* The process's one in `parent`. NULL, with errno set, if it cannot be made. */
PxwStagedFolder *pxw_staged_folder_acquire(const char *parent);
/* The last user removes it, with all that is in it. */
void pxw_staged_folder_release(PxwStagedFolder *folder);
/* A path in it that has not been used. */
char *pxw_staged_folder_new_path(PxwStagedFolder *folder);

/* Removes those that killed processes have left in `parent`; looks only once at each. */
void pxw_staged_folder_sweep(const char *parent);
/* Removes those of this process, which must then exit. */
void pxw_staged_folder_abandon_all(void);
