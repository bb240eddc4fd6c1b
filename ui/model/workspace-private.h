/* What the parts of the workspace share. */
#pragma once

#include "graph/history.h"
#include "model/folder-watch.h"
#include "model/workspace.h"

struct _PxwWorkspace {
  GObject parent_instance;
  PxwHistory *history;
  PxwGraph *graph, *shown, *played;
  GPtrArray *trail, *calls; /* the groups that were entered, and the node that led into each */
  char *title;
  GPtrArray *selection;
  GHashTable *selected; /* the same names as a set, which borrows them */
  GArray *selected_notes;
  guint n_notes; /* in the shown document */
  PxwFolderWatch *file_watch;
  GHashTable *allowed_sources, *allowed_code; /* the latter also holds the paths of node files */
};

/* Drops from the selection what is no longer shown, without a signal. TRUE if there was any. */
gboolean pxw_workspace_prune_selection(PxwWorkspace *self);
