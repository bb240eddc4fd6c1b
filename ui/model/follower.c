#include "model/follower.h"

#include "graph/error.h"
#include "graph/links.h"
#include "model/folder-watch.h"

struct PxwFollower {
  PxwWorkspace *workspace;
  PxwFollowerFunc func;
  gpointer data;
  PxwFolderWatch *watch;
  PxwDocument *on_disk; /* as last seen */
  GError *error;        /* why it could not be read then, or NULL */
};

/* Takes `error`. */
static void remember(PxwFollower *self, PxwDocument *on_disk, GError *error)
{
  g_autoptr(PxwDocument) previous = self->on_disk;
  self->on_disk = pxw_document_ref(on_disk);
  g_clear_error(&self->error);
  self->error = error;
}

static void on_workspace_changed(PxwFollower *self)
{
  if (pxw_workspace_is_modified(self->workspace))
    return;
  PxwDocument *document = pxw_workspace_get_file_document(self->workspace);
  const char *path = pxw_document_get_path(document);
  g_autofree char *target = path ? pxw_follow_links(path) : NULL;
  remember(self, document, NULL);
  pxw_folder_watch_set(self->watch, (const char *[]){NULL}, (const char *[]){path, target, NULL});
}

static gboolean have_same_text(const PxwDocument *a, const PxwDocument *b)
{
  return g_str_equal(pxw_document_get_text(a), pxw_document_get_text(b));
}

static const char *get_reason(const GError *error)
{
  return error ? error->message : "";
}

static void load_last_seen(PxwFollower *self)
{
  g_autoptr(PxwDocument) document = pxw_document_ref(self->on_disk);
  pxw_workspace_leave(self->workspace, 0); /* inside a group, an edit is to its body */
  pxw_workspace_apply(self->workspace, g_steal_pointer(&document), NULL);
}

static PxwFileChange catch_up(PxwFollower *self)
{
  const char *path = pxw_document_get_path(self->on_disk);
  if (!path)
    return PXW_FILE_UNCHANGED;
  g_autoptr(GError) error = NULL;
  g_autoptr(PxwDocument) found = pxw_document_load(path, &error);
  if (!found)
    found = pxw_document_parse("", path);
  if (g_str_equal(get_reason(error), get_reason(self->error)) &&
      have_same_text(found, self->on_disk))
    return PXW_FILE_UNCHANGED;

  gboolean had_changes = pxw_workspace_is_modified(self->workspace);
  remember(self, found, g_steal_pointer(&error));
  pxw_workspace_note_saved(self->workspace, found);
  if (!pxw_workspace_is_modified(self->workspace))
    return PXW_FILE_UNCHANGED;
  if (self->error)
    return g_error_matches(self->error, PXW_ERROR, PXW_ERROR_FILE) ? PXW_FILE_LOST
                                                                   : PXW_FILE_REFUSED;
  if (had_changes)
    return PXW_FILE_CONFLICT;
  load_last_seen(self);
  return PXW_FILE_RELOADED;
}

PxwFileChange pxw_follower_check(PxwFollower *self)
{
  PxwFileChange change = catch_up(self);
  if (change != PXW_FILE_UNCHANGED)
    self->func(self->data, change);
  return change;
}

const GError *pxw_follower_get_error(const PxwFollower *self)
{
  return self->error;
}

void pxw_follower_reload(PxwFollower *self)
{
  if (self->error)
    return;
  load_last_seen(self);
  self->func(self->data, PXW_FILE_RELOADED);
}

static void on_file_changed(gpointer self)
{
  pxw_follower_check(self);
}

PxwFollower *pxw_follower_new(PxwWorkspace *workspace, PxwFollowerFunc func, gpointer data)
{
  PxwFollower *self = g_new(PxwFollower, 1);
  *self = (PxwFollower){g_object_ref(workspace), func, data,
                        pxw_folder_watch_new(on_file_changed, self),
                        pxw_document_ref(pxw_workspace_get_file_document(workspace))};
  g_signal_connect_swapped(workspace, "changed", G_CALLBACK(on_workspace_changed), self);
  on_workspace_changed(self);
  return self;
}

void pxw_follower_free(PxwFollower *self)
{
  g_signal_handlers_disconnect_by_data(self->workspace, self);
  pxw_folder_watch_free(self->watch);
  pxw_document_unref(self->on_disk);
  g_clear_error(&self->error);
  g_object_unref(self->workspace);
  g_free(self);
}
