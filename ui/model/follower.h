/* Follows the open graph's file as other programs change it. */
#pragma once

#include "model/workspace.h"

typedef enum {
  PXW_FILE_UNCHANGED,
  PXW_FILE_RELOADED, /* as one step of the history */
  PXW_FILE_CONFLICT, /* the graph has unsaved changes, and was left alone */
  PXW_FILE_LOST,     /* it cannot be read any more, so the graph counts as unsaved */
  PXW_FILE_REFUSED,  /* likewise, because it holds a later format, or no graph */
} PxwFileChange;

typedef struct PxwFollower PxwFollower;
typedef void (*PxwFollowerFunc)(gpointer data, PxwFileChange change);

/* `func` hears of each change once, and never of PXW_FILE_UNCHANGED. */
PxwFollower *pxw_follower_new(PxwWorkspace *workspace, PxwFollowerFunc func, gpointer data);
void pxw_follower_free(PxwFollower *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PxwFollower, pxw_follower_free)

/* Looks at the file now, as not every file system reports changes. */
PxwFileChange pxw_follower_check(PxwFollower *self);
/* Why the file is lost or refused; otherwise NULL. Borrowed until the next change. */
const GError *pxw_follower_get_error(const PxwFollower *self);
/* Settles a conflict in the file's favor; Undo brings the user's changes back. */
void pxw_follower_reload(PxwFollower *self);
