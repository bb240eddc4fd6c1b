/* The open graph, as the widgets see it: its history, its selection and what the user has allowed.
 *
 * Signals: "replaced" when another document is opened, before the "changed" that follows every
 * edit, undo and save, and every change to a node file; "moved" before a "changed" that shows
 * another group; "selection-changed"; and "message" (a string), for what the user should be told in
 * passing. */
#pragma once

#include <glib-object.h>

#include "catalog/graph.h"

#define PXW_TYPE_WORKSPACE (pxw_workspace_get_type())
G_DECLARE_FINAL_TYPE(PxwWorkspace, pxw_workspace, PXW, WORKSPACE, GObject)

PxwWorkspace *pxw_workspace_new(void);

/* Starts afresh. `title` names a document that has no path; NULL is "Untitled". */
void pxw_workspace_replace(PxwWorkspace *self, PxwDocument *document, const char *title);
/* Paths in the graph are rewritten so that they name the same files from the new place. */
gboolean pxw_workspace_save(PxwWorkspace *self, const char *path, GError **error);
/* Records what another program has left in the graph's file. The graph stays as it is. */
void pxw_workspace_note_saved(PxwWorkspace *self, PxwDocument *on_disk);

/* What is shown and edited: the file or, inside a group, a view of its body (model/group-view.h).
 * Both are borrowed until the next change. */
PxwGraph *pxw_workspace_get_graph(PxwWorkspace *self);
PxwDocument *pxw_workspace_get_document(PxwWorkspace *self);
/* What the viewer plays: the file, in which the nodes that are shown stand at the top level under
 * their own names (model/inlining.h). Borrowed likewise. */
PxwGraph *pxw_workspace_get_played_graph(PxwWorkspace *self);
/* What is rendered and saved: the whole file, also while a group is shown. Borrowed likewise. */
PxwGraph *pxw_workspace_get_file_graph(PxwWorkspace *self);
PxwDocument *pxw_workspace_get_file_document(PxwWorkspace *self);
const char *pxw_workspace_get_title(PxwWorkspace *self);
gboolean pxw_workspace_is_modified(PxwWorkspace *self);

/* The names of the groups that were entered, the shown one last; ends with NULL. */
const char *const *pxw_workspace_get_trail(PxwWorkspace *self);
/* Shows the body of one of the file's groups, as it runs for the shown node `call`. */
void pxw_workspace_enter(PxwWorkspace *self, const char *group, const char *call);
/* Goes back until the trail is `depth` long. */
void pxw_workspace_leave(PxwWorkspace *self, guint depth);

/* Takes over `edited`. Edits in a row with one `merge_key` are one step, until the gesture ends. */
void pxw_workspace_apply(PxwWorkspace *self, PxwDocument *edited, const char *merge_key);
void pxw_workspace_end_gesture(PxwWorkspace *self);
gboolean pxw_workspace_can_undo(PxwWorkspace *self);
gboolean pxw_workspace_can_redo(PxwWorkspace *self);
void pxw_workspace_undo(PxwWorkspace *self);
void pxw_workspace_redo(PxwWorkspace *self);

/* Names of statements, the latest choice last; ends with NULL. */
const char *const *pxw_workspace_get_selection(PxwWorkspace *self);
/* The latest choice, or NULL. */
const char *pxw_workspace_get_current(PxwWorkspace *self);
gboolean pxw_workspace_is_selected(PxwWorkspace *self, const char *name);
/* Selects this alone; NULL selects nothing. */
void pxw_workspace_select(PxwWorkspace *self, const char *name);
void pxw_workspace_toggle_selected(PxwWorkspace *self, const char *name);
/* Selects these alone; `names` ends with NULL. */
void pxw_workspace_select_names(PxwWorkspace *self, const char *const *names);
/* These two cover notes and frames as well. */
void pxw_workspace_select_all(PxwWorkspace *self);
gboolean pxw_workspace_has_selection(PxwWorkspace *self);

/* Of guint: indices in pxw_notes_list() of the shown document, the latest choice last. */
const GArray *pxw_workspace_get_selected_notes(PxwWorkspace *self);
gboolean pxw_workspace_is_note_selected(PxwWorkspace *self, guint index);
/* Selects this alone, and no node. */
void pxw_workspace_select_note(PxwWorkspace *self, guint index);
void pxw_workspace_toggle_note(PxwWorkspace *self, guint index);

/* Allows these (PxwTrustItem) until the graph is replaced, and nothing that comes into it later. */
void pxw_workspace_allow(PxwWorkspace *self, const GPtrArray *items);
/* Whether nothing in the graph waits for the user's permission. */
gboolean pxw_workspace_is_trusted(PxwWorkspace *self);
/* Notes that the user chose this source, so it needs no trust. */
void pxw_workspace_allow_source(PxwWorkspace *self, const char *source);
/* The source of an input of the played graph if the user chose it, else NULL. */
const char *pxw_workspace_get_allowed_source(PxwWorkspace *self, const PxwNode *input);
/* Allows the code that the graph has now, as that of an example is, but none that comes later. */
void pxw_workspace_allow_present_code(PxwWorkspace *self);
/* Notes that the user wrote `code`, starting from `before` or, with NULL, from nothing. It needs no
 * trust, unless `before` did. */
void pxw_workspace_note_own_code(PxwWorkspace *self, const char *before, const char *code);
/* Of PxwTrustItem: what the editor may not open or run without asking. Free the array. */
GPtrArray *pxw_workspace_list_untrusted(PxwWorkspace *self);

void pxw_workspace_tell(PxwWorkspace *self, const char *message);
