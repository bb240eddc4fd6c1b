/* A lock on a file, which the system lets go of however its holder ends. */
#pragma once

#include <glib.h>

typedef struct PxwLock PxwLock;

/* NULL if it is held, also by this process, or if the file is missing and `create` is FALSE. */
PxwLock *pxw_lock_try(const char *path, gboolean create);
void pxw_lock_free(PxwLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwLock, pxw_lock_free)
