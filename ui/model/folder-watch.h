/* Says when some files, or any in some folders, have changed, once for each burst of writes. */
#pragma once

#include <gio/gio.h>

typedef struct PxwFolderWatch PxwFolderWatch;

/* `func` is called from the main loop. */
PxwFolderWatch *pxw_folder_watch_new(GSourceOnceFunc func, gpointer data);
void pxw_folder_watch_free(PxwFolderWatch *watch);
/* Watches these instead of those before. They need not exist yet. */
void pxw_folder_watch_set(PxwFolderWatch *watch, const char *const *folders,
                          const char *const *files);
