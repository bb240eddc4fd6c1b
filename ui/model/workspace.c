#include "model/workspace-private.h"

#include <glib/gi18n.h>

#include "graph/names.h"
#include "model/group-view.h"
#include "model/inlining.h"
#include "model/paths.h"

G_DEFINE_FINAL_TYPE(PxwWorkspace, pxw_workspace, G_TYPE_OBJECT)

enum {
  REPLACED,
  MOVED,
  CHANGED,
  SELECTION_CHANGED,
  MESSAGE,
  N_SIGNALS,
};
static guint signals[N_SIGNALS];

/* NULL at the top level, or if the group is gone. */
static const PxwStatement *find_shown_group(PxwWorkspace *self)
{
  if (self->trail->len == 0)
    return NULL;
  return pxw_document_find_group(pxw_graph_get_document(self->graph),
                                 self->trail->pdata[self->trail->len - 1]);
}

static PxwGraph *make_shown_graph(PxwWorkspace *self)
{
  const PxwStatement *group = find_shown_group(self);
  g_autoptr(PxwDocument) view = group ? pxw_group_view_open(self->graph, group) : NULL;
  return view ? pxw_graph_new(view) : pxw_graph_ref(self->graph);
}

static PxwGraph *make_played_graph(PxwWorkspace *self)
{
  PxwGraph *played = pxw_graph_ref(self->graph);
  for (guint i = 0; i < self->trail->len; i++) {
    const PxwStatement *group =
        pxw_document_find_group(pxw_graph_get_document(self->graph), self->trail->pdata[i]);
    if (!group)
      continue;
    g_autoptr(PxwDocument) view = pxw_group_view_open(self->graph, group);
    g_autoptr(PxwGraph) outer = played;
    played = pxw_inlining_expose(outer, self->calls->pdata[i], group, view);
  }
  return played;
}

static void shorten_trail(PxwWorkspace *self, guint depth)
{
  g_ptr_array_set_size(self->trail, (int)depth);
  g_ptr_array_set_size(self->calls, (int)depth);
}

/* Brings the graph and the selection into line with the history. */
static void update(PxwWorkspace *self)
{
  g_autoptr(PxwGraph) previous = self->graph;
  self->graph = pxw_graph_new(pxw_history_get_document(self->history));
  g_auto(GStrv) tables = pxw_paths_list_tables(self->graph);
  pxw_folder_watch_set(self->file_watch, pxw_graph_get_node_folders(self->graph),
                       (const char *const *)tables);

  guint depth = self->trail->len;
  while (self->trail->len > 0 && !find_shown_group(self))
    shorten_trail(self, self->trail->len - 1);
  g_autoptr(PxwGraph) previously_shown = self->shown;
  self->shown = make_shown_graph(self);
  g_autoptr(PxwGraph) previously_played = self->played;
  self->played = make_played_graph(self);
  if (self->trail->len != depth)
    g_signal_emit(self, signals[MOVED], 0);

  gboolean pruned = pxw_workspace_prune_selection(self);
  g_signal_emit(self, signals[CHANGED], 0);
  if (pruned)
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static void on_files_changed(gpointer self)
{
  update(self);
}

void pxw_workspace_replace(PxwWorkspace *self, PxwDocument *document, const char *title)
{
  const char *path = pxw_document_get_path(document);

  pxw_workspace_select(self, NULL);
  g_clear_pointer(&self->history, pxw_history_free);
  self->history = pxw_history_new(document);
  g_free(self->title);
  self->title = path ? g_filename_display_basename(path) : g_strdup(title ? title : _("Untitled"));
  shorten_trail(self, 0);
  g_hash_table_remove_all(self->allowed_sources);
  g_hash_table_remove_all(self->allowed_code);
  g_signal_emit(self, signals[REPLACED], 0);
  update(self);
}

/* Moves every step to `path`, so that undoing past a Save As still finds the graph's files. */
static void relocate_history(PxwWorkspace *self, const char *path)
{
  guint current = 0;
  while (pxw_history_undo(self->history))
    current++;

  g_autoptr(PxwDocument) first = pxw_paths_relocate(pxw_history_get_document(self->history), path);
  PxwHistory *moved = pxw_history_new(first);
  guint later_steps = 0;
  for (guint i = 1; pxw_history_redo(self->history); i++) {
    g_autoptr(PxwDocument) step = pxw_paths_relocate(pxw_history_get_document(self->history), path);
    if (pxw_history_push(moved, step, NULL) && i > current)
      later_steps++;
  }
  for (guint i = 0; i < later_steps; i++)
    pxw_history_undo(moved);

  pxw_history_free(self->history);
  self->history = moved;
}

gboolean pxw_workspace_save(PxwWorkspace *self, const char *path, GError **error)
{
  PxwDocument *document = pxw_workspace_get_file_document(self);
  gboolean moving = g_strcmp0(path, pxw_document_get_path(document)) != 0;
  g_autoptr(PxwDocument) saved =
      moving ? pxw_paths_relocate(document, path) : pxw_document_ref(document);

  if (!pxw_document_save(saved, path, error))
    return FALSE;
  if (moving)
    relocate_history(self, path);
  pxw_history_mark_saved(self->history, saved);
  g_free(self->title);
  self->title = g_filename_display_basename(pxw_document_get_path(saved));
  update(self);
  return TRUE;
}

void pxw_workspace_note_saved(PxwWorkspace *self, PxwDocument *on_disk)
{
  pxw_history_mark_saved(self->history, on_disk);
  g_signal_emit(self, signals[CHANGED], 0);
}

PxwGraph *pxw_workspace_get_graph(PxwWorkspace *self)
{
  return self->shown;
}

PxwDocument *pxw_workspace_get_document(PxwWorkspace *self)
{
  return pxw_graph_get_document(self->shown);
}

PxwGraph *pxw_workspace_get_played_graph(PxwWorkspace *self)
{
  return self->played;
}

PxwGraph *pxw_workspace_get_file_graph(PxwWorkspace *self)
{
  return self->graph;
}

PxwDocument *pxw_workspace_get_file_document(PxwWorkspace *self)
{
  return pxw_graph_get_document(self->graph);
}

const char *const *pxw_workspace_get_trail(PxwWorkspace *self)
{
  return (const char *const *)self->trail->pdata;
}

static void follow_trail(PxwWorkspace *self)
{
  pxw_workspace_select(self, NULL);
  pxw_workspace_end_gesture(self);
  g_signal_emit(self, signals[MOVED], 0);
  update(self);
}

void pxw_workspace_enter(PxwWorkspace *self, const char *group, const char *call)
{
  g_ptr_array_add(self->calls, g_strdup(call));
  g_ptr_array_add(self->trail, g_strdup(group));
  follow_trail(self);
}

void pxw_workspace_leave(PxwWorkspace *self, guint depth)
{
  if (depth >= self->trail->len)
    return;
  shorten_trail(self, depth);
  follow_trail(self);
}

const char *pxw_workspace_get_title(PxwWorkspace *self)
{
  return self->title;
}

gboolean pxw_workspace_is_modified(PxwWorkspace *self)
{
  return pxw_history_is_modified(self->history);
}

void pxw_workspace_apply(PxwWorkspace *self, PxwDocument *edited, const char *merge_key)
{
  const PxwStatement *group = find_shown_group(self);
  g_autoptr(PxwDocument) view = group ? edited : NULL;
  g_autoptr(PxwDocument) document =
      group ? pxw_group_view_commit(self->graph, group, view) : edited;
  if (pxw_history_push(self->history, document, merge_key))
    update(self);
}

void pxw_workspace_end_gesture(PxwWorkspace *self)
{
  pxw_history_end_merge(self->history);
}

gboolean pxw_workspace_can_undo(PxwWorkspace *self)
{
  return pxw_history_can_undo(self->history);
}

gboolean pxw_workspace_can_redo(PxwWorkspace *self)
{
  return pxw_history_can_redo(self->history);
}

void pxw_workspace_undo(PxwWorkspace *self)
{
  if (pxw_history_undo(self->history))
    update(self);
}

void pxw_workspace_redo(PxwWorkspace *self)
{
  if (pxw_history_redo(self->history))
    update(self);
}

void pxw_workspace_tell(PxwWorkspace *self, const char *message)
{
  g_signal_emit(self, signals[MESSAGE], 0, message);
}

static void pxw_workspace_finalize(GObject *object)
{
  PxwWorkspace *self = PXW_WORKSPACE(object);
  pxw_graph_unref(self->graph);
  pxw_graph_unref(self->shown);
  pxw_graph_unref(self->played);
  g_ptr_array_unref(self->trail);
  g_ptr_array_unref(self->calls);
  pxw_history_free(self->history);
  g_free(self->title);
  g_ptr_array_unref(self->selection);
  g_hash_table_unref(self->selected);
  g_array_unref(self->selected_notes);
  g_hash_table_unref(self->allowed_sources);
  g_hash_table_unref(self->allowed_code);
  pxw_folder_watch_free(self->file_watch);
  G_OBJECT_CLASS(pxw_workspace_parent_class)->finalize(object);
}

static guint new_signal(const char *name)
{
  return g_signal_new(name, PXW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                      0);
}

static void pxw_workspace_class_init(PxwWorkspaceClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = pxw_workspace_finalize;
  signals[REPLACED] = new_signal("replaced");
  signals[MOVED] = new_signal("moved");
  signals[CHANGED] = new_signal("changed");
  signals[SELECTION_CHANGED] = new_signal("selection-changed");
  signals[MESSAGE] = g_signal_new("message", PXW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void pxw_workspace_init(PxwWorkspace *self)
{
  g_autoptr(PxwDocument) empty = pxw_document_parse(PXW_DOCUMENT_EMPTY, NULL);
  self->trail = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  self->calls = g_ptr_array_new_with_free_func(g_free);
  self->selection = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  self->selected = g_hash_table_new(g_str_hash, g_str_equal);
  self->selected_notes = g_array_new(FALSE, FALSE, sizeof(guint));
  self->allowed_sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->allowed_code = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->file_watch = pxw_folder_watch_new(on_files_changed, self);
  pxw_workspace_replace(self, empty, NULL);
}

PxwWorkspace *pxw_workspace_new(void)
{
  return g_object_new(PXW_TYPE_WORKSPACE, NULL);
}
